import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle } from '#server';
import { Database } from '../../platform/database/database.ts';
import { sweepWith } from '../../platform/database/sweep.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { ResourceWriter } from '../../projects/edits/resource-writer.ts';
import { runSql } from '../records/run-records.ts';
import { eraseConversations } from './erase-conversations.ts';

const cutoff = `now() - $2 * interval '1 millisecond'`;

const idle = `
  SELECT id FROM conversations doomed WHERE project_id = $1 AND updated_at < ${cutoff}
  AND NOT (SELECT runs.updated_at >= ${cutoff} OR ${runSql.isHeld()}
           FROM runs WHERE conversation_id = doomed.id AND turn = doomed.turns - 1)`;

/** Deletes conversations that have been idle for longer than their project's setting. */
@Injectable()
export class ConversationRetention implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly projects: Projects,
    private readonly writer: ResourceWriter,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('sweep conversations', 300_000, () => this.sweepAll());
    this.writer.onEdit(async ({ before, after }) => {
      if (before.settings.conversationRetentionMs === after.settings.conversationRetentionMs)
        return;
      this.database.afterCommit(() =>
        this.lifecycle.spawn('sweep conversations', () => this.sweep(after)),
      );
    });
  }

  private async sweepAll(): Promise<void> {
    // The text search only spares loading the projects that cannot have the setting.
    const candidates = await this.database.query<{ id: string; orgId: string }>(
      `SELECT project_id AS id, org_id FROM resources
       WHERE kind = 'project' AND spec LIKE '%conversationRetentionMs%'`,
    );
    for (const candidate of candidates) {
      if (this.lifecycle.stopping.aborted) return;
      await this.sweep(await this.projects.state(candidate));
    }
  }

  private async sweep({ id, settings }: ProjectState): Promise<void> {
    const { database, lifecycle } = this;
    if (!settings.conversationRetentionMs) return;
    await sweepWith({ database, lifecycle }, eraseConversations, idle, [
      id,
      settings.conversationRetentionMs,
    ]);
  }
}
