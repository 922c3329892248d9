import { GangwayError } from '#contracts';
import { staleTag } from '#contracts/internal';
import { TaggedCache, type TaggedCacheOptions } from '#server';
import type { Feed } from './feed.ts';

/** A cache that the feed keeps true. While the feed is behind, every read asks the control plane. */
export class FeedCache<Value> extends TaggedCache<Value> {
  constructor(
    private readonly feed: Feed,
    options: TaggedCacheOptions<Value>,
  ) {
    super(options);
    feed.subscribe((event) => {
      if (event.type === 'reset') return this.clear();
      const tag = staleTag(event);
      if (tag) this.invalidate(tag);
    });
  }

  override get(key: string, tags: readonly string[], load: () => Promise<Value>): Promise<Value> {
    if (this.feed.current) return this.cached(key, tags, load);
    return this.feed.catchUp().then((current) => (current ? this.cached(key, tags, load) : load()));
  }

  /** For an answer that many users share: a load that failed for one of them fails nobody else. */
  getShared(key: string, tags: readonly string[], load: () => Promise<Value>): Promise<Value> {
    let own: Promise<Value> | undefined;
    return this.get(key, tags, () => (own = load())).catch(() => own ?? load());
  }

  /** A user's tokens share a load, and the one that made it may have ended while this one has not. */
  private cached(key: string, tags: readonly string[], load: () => Promise<Value>): Promise<Value> {
    let own: Promise<Value> | undefined;
    return super
      .get(key, tags, () => (own = load()))
      .catch((error: unknown) => {
        if (!own && error instanceof GangwayError && error.code === 'unauthenticated')
          return load();
        throw error;
      });
  }
}
