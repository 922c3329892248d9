import { Injectable, type OnModuleInit } from '@nestjs/common';
import { FairPool, Lifecycle } from '#server';
import { Lister } from './lister.ts';
import { type ListingTarget, targetKey } from './listing-target.ts';
import { ListingStore } from './listing.store.ts';

export interface Job {
  startedAt: number;
  /** Never rejects: a fault is logged, and the listing stays due. */
  done: Promise<void>;
  /** The job that follows, for requests that came too late for this one. */
  next?: Promise<void>;
}

const tickMs = 1000;
/** How long a notification waits for those behind it. */
const gatherMs = 200;

/** Decides when listings are made: when they fall due, and on demand. */
@Injectable()
export class Discovery implements OnModuleInit {
  private readonly jobs = new Map<string, Job>();
  private readonly noticed = new Set<string>();
  private readonly slots = new FairPool({ size: 256, reserve: 7 / 8, queue: 20_000 });

  constructor(
    private readonly listings: ListingStore,
    private readonly lister: Lister,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('start due listings', tickMs, () => this.startDue());
  }

  /** Per-user listings are not among these: they are refreshed when they are used. */
  async startDue(): Promise<void> {
    const due = await this.listings.due(this.slots.sated, this.slots.free * 4);
    for (const target of due) this.ensure(target, false);
  }

  /** The job that is making this listing, or a new one. */
  ensure(target: ListingTarget, request = true): Job {
    const key = targetKey(target);
    const running = this.jobs.get(key);
    if (running) return running;
    const { promise: done, resolve } = Promise.withResolvers<void>();
    const job = { startedAt: Date.now(), done };
    this.jobs.set(key, job);
    this.lifecycle.spawn('list tools', () =>
      this.slots
        .run([target.orgId], async () => {
          if (this.lifecycle.stopping.aborted) return;
          if (request) await this.listings.request(target, 'now');
          await this.lister.listIfDue(target);
        })
        .finally(() => {
          this.jobs.delete(key);
          resolve();
        }),
    );
    return job;
  }

  /** Resolves after a listing that began later than this call. Calls that come together share one. */
  async refresh(target: ListingTarget, when: 'now' | 'soon'): Promise<void> {
    await this.listings.request(target, when);
    await this.settle(target);
  }

  /** Resolves when whatever was due by now has been tried. */
  settle(target: ListingTarget): Promise<void> {
    const running = this.jobs.get(targetKey(target));
    if (!running) return this.ensure(target, false).done;
    return (running.next ??= running.done.then(() => this.ensure(target, false).done));
  }

  /** As `refresh`, for a notification. However many arrive together, they make one request. */
  changed(target: ListingTarget): void {
    const key = targetKey(target);
    if (this.noticed.has(key)) return;
    this.noticed.add(key);
    this.lifecycle.spawn('refresh tools', async () => {
      await this.lifecycle.pause(gatherMs);
      this.noticed.delete(key);
      await this.refresh(target, 'soon');
    });
  }
}
