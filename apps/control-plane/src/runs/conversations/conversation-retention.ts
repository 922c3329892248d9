import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle } from '#server';
import { Events } from '../../platform/events/events.ts';
import { projectEdited } from '../../projects/edits/resource-writer.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { ResourceStore } from '../../projects/resources/resource.store.ts';
import { ConversationStore } from './conversation.store.ts';

/** Deletes conversations that have been idle for longer than their project's setting. */
@Injectable()
export class ConversationRetention implements OnModuleInit {
  constructor(
    private readonly conversations: ConversationStore,
    private readonly resources: ResourceStore,
    private readonly projects: Projects,
    private readonly events: Events,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('sweep conversations', 300_000, () => this.sweepAll());
    this.events.afterCommit(projectEdited, async ({ before, after }) => {
      if (before.settings.conversationRetentionMs !== after.settings.conversationRetentionMs)
        await this.sweep(after);
    });
  }

  private async sweepAll(): Promise<void> {
    for (const project of await this.resources.projectsThatMaySet('conversationRetentionMs')) {
      if (this.lifecycle.stopping.aborted) return;
      await this.sweep(await this.projects.state(project));
    }
  }

  private async sweep({ id, settings: { conversationRetentionMs } }: ProjectState): Promise<void> {
    if (conversationRetentionMs) await this.conversations.eraseIdle(id, conversationRetentionMs);
  }
}
