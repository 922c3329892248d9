import { LRUCache } from 'lru-cache';

interface Entry<Value> {
  answer: Promise<Value>;
  tags: readonly string[];
  expiresAt: number;
}

export interface TaggedCacheOptions<Value> {
  max: number;
  /** How long an answer may be kept. Without it, until it is invalidated or evicted. */
  ttlMs?: (value: Value) => number;
  /**
   * A second bound, for answers whose size a tenant chooses. One answer counts for half of it at
   * most, since a larger one would be loaded anew for every reader.
   */
  size?: { max: number; of: (value: Value) => number };
}

/**
 * A bounded cache whose entries are dropped by the ids that they depend on. Concurrent readers
 * share one load. A load that fails, or was in flight when its tag was invalidated, is not kept.
 */
export class TaggedCache<Value> {
  private readonly entries: LRUCache<string, Entry<Value>>;
  private readonly keysByTag = new Map<string, Set<string>>();
  private readonly options: TaggedCacheOptions<Value>;

  constructor(options: TaggedCacheOptions<Value>) {
    this.options = options;
    this.entries = new LRUCache({
      max: options.max,
      maxSize: options.size?.max,
      dispose: (entry, key) => this.untag(key, entry.tags),
    });
  }

  get(key: string, tags: readonly string[], load: () => Promise<Value>): Promise<Value> {
    const cached = this.entries.get(key);
    if (cached && cached.expiresAt > Date.now()) return cached.answer;

    const startedAt = Date.now();
    const entry: Entry<Value> = { answer: load(), tags, expiresAt: Infinity };
    const { ttlMs, size } = this.options;
    this.set(key, entry, size && 1);
    entry.answer.then(
      (value) => {
        if (ttlMs) entry.expiresAt = startedAt + ttlMs(value);
        if (!size || this.entries.peek(key) !== entry) return;
        // The LRU takes a new size only with a new object.
        this.set(key, { ...entry }, Math.ceil(Math.min(1 + size.of(value), size.max / 2)));
      },
      () => {
        if (this.entries.peek(key) === entry) this.entries.delete(key);
      },
    );
    return entry.answer;
  }

  delete(key: string): void {
    this.entries.delete(key);
  }

  invalidate(tag: string): void {
    for (const key of [...(this.keysByTag.get(tag) ?? [])]) this.entries.delete(key);
  }

  clear(): void {
    this.entries.clear();
  }

  private set(key: string, entry: Entry<Value>, size: number | undefined): void {
    this.entries.set(key, entry, { size });
    for (const tag of entry.tags)
      this.keysByTag.set(tag, (this.keysByTag.get(tag) ?? new Set<string>()).add(key));
  }

  private untag(key: string, tags: readonly string[]): void {
    for (const tag of tags) {
      const keys = this.keysByTag.get(tag);
      keys?.delete(key);
      if (keys?.size === 0) this.keysByTag.delete(tag);
    }
  }
}
