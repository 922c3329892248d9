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
}

/**
 * A bounded cache whose entries are dropped by the ids that they depend on. Concurrent readers
 * share one load. A load that fails, or was in flight when its tag was invalidated, is not kept.
 */
export class TaggedCache<Value> {
  private readonly entries: LRUCache<string, Entry<Value>>;
  private readonly keysByTag = new Map<string, Set<string>>();
  private readonly ttlMs?: (value: Value) => number;

  constructor({ max, ttlMs }: TaggedCacheOptions<Value>) {
    this.ttlMs = ttlMs;
    this.entries = new LRUCache({ max, dispose: (entry, key) => this.untag(key, entry.tags) });
  }

  get(key: string, tags: readonly string[], load: () => Promise<Value>): Promise<Value> {
    const cached = this.entries.get(key);
    if (cached && cached.expiresAt > Date.now()) return cached.answer;

    const startedAt = Date.now();
    const entry: Entry<Value> = { answer: load(), tags, expiresAt: Infinity };
    this.entries.set(key, entry);
    for (const tag of tags)
      this.keysByTag.set(tag, (this.keysByTag.get(tag) ?? new Set<string>()).add(key));
    entry.answer.then(
      (value) => {
        if (this.ttlMs) entry.expiresAt = startedAt + this.ttlMs(value);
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

  private untag(key: string, tags: readonly string[]): void {
    for (const tag of tags) {
      const keys = this.keysByTag.get(tag);
      keys?.delete(key);
      if (keys?.size === 0) this.keysByTag.delete(tag);
    }
  }
}
