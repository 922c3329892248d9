import { Injectable, type OnModuleInit } from '@nestjs/common';
import { cacheTrustMs, type Change, type FeedLine, staleTag } from '#contracts/internal';
import { Lifecycle, log, TaggedCache, type TaggedCacheOptions } from '#server';
import { asNewWork } from '../database/connection-shares.ts';
import { Database } from '../database/database.ts';
import { RedisLink } from '../database/redis.ts';
import { ChangeStore } from './change.store.ts';

const pollMs = 250;
const channel = 'gangway:changes';
/** A node that has not managed a poll for this long is not ready. */
const readyMs = 5000;

export interface ChangeListener {
  /** Called after each poll that succeeds, with or without changes. */
  polled(line: FeedLine): void;
  /** Changes may have been missed: drop whatever depends on them. */
  lost(): void;
}

/** Records changes with the writes that make them, and tells this node of every node's changes. */
@Injectable()
export class Changes implements OnModuleInit {
  private readonly listeners = new Set<ChangeListener>();
  private seq = 0;
  private polledAt = 0;
  private polling?: Promise<void>;
  private queued?: Promise<void>;

  constructor(
    private readonly database: Database,
    private readonly redis: RedisLink,
    private readonly lifecycle: Lifecycle,
    private readonly store: ChangeStore,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.poll();
    this.redis.subscribe(channel, () => void this.poll().catch(() => undefined));
    this.lifecycle.every('poll for changes', pollMs, () => this.poll());
    this.lifecycle.every('sweep changes', 60_000, () => this.store.deleteOld());
    this.lifecycle.readyWhen(() =>
      this.lagMs < readyMs ? undefined : 'The database does not answer.',
    );
  }

  /** Joins the open transaction. This node has applied the change when that transaction returns. */
  record(change: Change): Promise<void> {
    return this.database.beforeCommit(async () => {
      const seq = await this.store.add(change);
      this.database.afterCommit(() => this.announce(seq));
    });
  }

  /** Gives the function that ends the subscription. */
  subscribe(listener: ChangeListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Calls back for each change, whichever node made it. */
  onChange(listener: (change: Change) => void): void {
    this.subscribe({ polled: ({ changes }) => changes.forEach(listener), lost: () => undefined });
  }

  /** A cache whose entries, tagged with organisation, project and user ids, follow the changes. */
  cache<Value>(options: TaggedCacheOptions<Value>): Pick<TaggedCache<Value>, 'get' | 'delete'> {
    const cache = new TaggedCache(options);
    this.subscribe({
      polled: ({ changes }) => {
        for (const tag of changes.map(staleTag)) if (tag) cache.invalidate(tag);
      },
      lost: () => cache.clear(),
    });
    return {
      get: (key, tags, load) => {
        if (this.database.inTransaction) return load();
        if (this.lagMs < cacheTrustMs) return cache.get(key, tags, load);
        return this.poll().then(() => cache.get(key, tags, load));
      },
      delete: (key) => cache.delete(key),
    };
  }

  /** Waits until this node has applied a change that another node has announced. */
  async catchUp(seq: number): Promise<void> {
    if (seq > this.seq) await this.poll();
  }

  /** Applies all that has committed by now. */
  poll(): Promise<void> {
    // A poll under way may have begun too early, so callers share the one after it.
    if (!this.polling)
      return (this.polling = asNewWork(() => this.read()).finally(
        () => (this.polling = undefined),
      ));
    return (this.queued ??= this.polling
      .catch(() => undefined)
      .then(() => {
        this.queued = undefined;
        return this.poll();
      }));
  }

  private get lagMs(): number {
    return performance.now() - this.polledAt;
  }

  private async announce(seq: number): Promise<void> {
    if (seq <= this.seq) return;
    this.redis.client?.publish(channel, '').catch(() => undefined);
    // The write has committed. If this poll fails, a later one brings the change.
    await this.poll().catch(() => undefined);
  }

  private async read(): Promise<void> {
    const startedAt = performance.now();
    const after = this.polledAt ? this.seq : Number.MAX_SAFE_INTEGER;
    const line = { ...(await this.store.since(after)), at: Math.floor(startedAt) };
    // Numbers have no gaps, unless rows were swept before this node read them or a backup came back.
    const missed = this.polledAt > 0 && line.seq - this.seq !== line.changes.length;
    this.seq = line.seq;
    this.polledAt = startedAt;
    for (const listener of this.listeners) {
      try {
        if (missed) listener.lost();
        listener.polled(line);
      } catch (err) {
        log.error({ err }, 'A change listener failed');
      }
    }
  }
}
