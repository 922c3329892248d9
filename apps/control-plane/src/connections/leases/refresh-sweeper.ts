import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { FairPool, Lifecycle } from '#server';
import { Projects } from '../../projects/resources/projects.ts';
import type { GrantEntity } from '../grants/grant.entity.ts';
import { GrantStore } from '../grants/grant.store.ts';
import { hasPassed, idleRetryAt } from '../grants/schedule.ts';
import { targetById } from '../targets/target.ts';
import { Refresher } from './refresher.ts';

const batchSize = 32;

/** Refreshes grants when they fall due, with nobody asking. */
@Injectable()
export class RefreshSweeper implements OnApplicationBootstrap {
  private readonly slots = new FairPool({ size: 256, reserve: 7 / 8, queue: 10_000 });

  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly projects: Projects,
    private readonly store: GrantStore,
    private readonly refresher: Refresher,
  ) {}

  onApplicationBootstrap(): void {
    this.lifecycle.every('refresh grants ahead of expiry', 500, () => this.startDue());
  }

  /** An organisation is in one batch of a round at most, so that its backlog hides no other's. */
  private async startDue(): Promise<void> {
    const passedOver = this.slots.sated;
    while (this.slots.free > 0) {
      const limit = Math.min(this.slots.free, batchSize);
      const due = await this.store.takeDue(passedOver, limit);
      for (const grant of due) {
        passedOver.push(grant.orgId);
        this.lifecycle.spawn('refresh a grant', () =>
          this.slots.run([grant.orgId], () => this.sweep(grant)),
        );
      }
      if (due.length < limit) return;
    }
  }

  private async sweep(grant: GrantEntity): Promise<void> {
    if (this.lifecycle.stopping.aborted) return;
    const project = await this.projects.state({ id: grant.projectId, orgId: grant.orgId });
    const target = targetById(project, grant.connectorId);
    if (!target || !project.isLive(target.connector)) {
      await this.store.update(grant, { sweepAt: idleRetryAt() });
    } else {
      await this.refresher.renew(target, grant, hasPassed(grant.usableUntil) ? 'expired' : 'ahead');
    }
  }
}
