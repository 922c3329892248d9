import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle } from '#server';
import { AuditStore } from './audit.store.ts';

const pauseMs = 2000;

/** A query files what is waiting first, and this many records take some tens of milliseconds. */
const maxWaitingRecords = 2000;

/** Does the costly part of storing audit records, indexing and summing, off the path of any call. */
@Injectable()
export class AuditFiling implements OnModuleInit {
  /** Records that this node has admitted since its last pass began. */
  private waiting = 0;
  private pass?: Promise<void>;

  constructor(
    private readonly store: AuditStore,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('file audit records', pauseMs, () => this.pass ?? this.startPass());
  }

  /** Bounds the backlog: a full one starts a pass, and holds up writers while the last still runs. */
  async admit(records: number): Promise<void> {
    while (this.waiting >= maxWaitingRecords) {
      // Whoever started the pass logs its failure.
      if (this.pass) await this.pass.catch(() => undefined);
      else this.lifecycle.spawn('file audit records', () => this.startPass());
    }
    this.waiting += records;
  }

  /** Returns once every record that has been committed by now can be read. */
  catchUp(): Promise<void> {
    return this.file('wait');
  }

  private startPass(): Promise<void> {
    this.waiting = 0;
    return (this.pass = this.file('skip').finally(() => (this.pass = undefined)));
  }

  private async file(locked: 'wait' | 'skip'): Promise<void> {
    const newest = await this.store.newestBatch();
    while (newest !== undefined && !this.lifecycle.stopping.aborted) {
      if (!(await this.store.fileBatches(newest, locked))) return;
    }
  }
}
