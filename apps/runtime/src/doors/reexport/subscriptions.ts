import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { GangwayError } from '#contracts';
import type { ResourceWatches, Watch } from '../../tools/executor/resource-watches.ts';
import { maxHops, viaHeader } from './exported-tools.ts';
import type { Export } from './exports.ts';

/** Each one holds a stream from a server. */
const maxPerStream = 8;
const maxUriLength = 2048;
/** A burst of changes makes one notice. */
const gatherMs = 100;

export function sessionKey({ caller, id }: Export, sessionId: string): string {
  return `${caller.key} ${id} ${sessionId.slice(0, 32)}`;
}

export function assertWatchable(uris: readonly string[]): void {
  if (uris.length <= maxPerStream && uris.every(({ length }) => length <= maxUriLength)) return;
  const message = `A client can subscribe to ${maxPerStream} resources at once, with URIs of up to ${maxUriLength} characters.`;
  throw new GangwayError('invalid_request', message);
}

/** What clients of 2025 have asked of this runtime with `resources/subscribe`, by `sessionKey`. */
@Injectable()
export class Subscriptions extends EventEmitter<{ change: [key: string] }> {
  private readonly uris = new LRUCache<string, readonly string[]>({ max: 2000 });

  of(key: string): readonly string[] {
    return this.uris.get(key) ?? [];
  }

  set(key: string, uri: string, wanted: boolean): void {
    const uris = [...this.of(key).filter((other) => other !== uri), ...(wanted ? [uri] : [])];
    assertWatchable(uris);
    this.uris.set(key, uris);
    this.emit('change', key);
  }
}

/** The resources that one client's stream hears of. */
export class WatchedResources {
  private held = new Map<string, Watch>();
  private readonly due = new Set<string>();
  private renewing: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(
    private readonly watches: ResourceWatches,
    private readonly client: {
      via?: string;
      uris(): readonly string[];
      updated(uri: string): void;
    },
  ) {}

  /** Opens what is wanted and permitted, and ends all else. */
  renew(exported: Export): Promise<unknown> {
    return (this.renewing = this.renewing.then(async () => {
      const before = this.held;
      const now = new Map<string, Watch>();
      for (const uri of this.closed ? [] : new Set(this.client.uris())) {
        const watch = await this.renewOne(exported, uri, before.get(uri)).catch(() => undefined);
        if (watch) now.set(uri, watch);
      }
      for (const [uri, watch] of before) if (now.get(uri) !== watch) watch.stopper.abort();
      this.held = now;
      if (this.closed) this.close();
    }));
  }

  close(): void {
    this.closed = true;
    for (const { stopper } of this.held.values()) stopper.abort();
  }

  private async renewOne(exported: Export, uri: string, held?: Watch): Promise<Watch | undefined> {
    const { id, caller, route, addresses } = exported;
    const hops = this.client.via?.split(',') ?? [];
    const address = addresses.findUri(uri);
    if (!address || hops.includes(id) || hops.length >= maxHops) return undefined;
    const headers = { [viaHeader]: [...hops, id].join() };
    const onChanged = (): void => this.tell(uri);
    const { slug, own } = address;
    return this.watches.renew({ caller, route, slug, uri: own, headers, onChanged }, held);
  }

  private tell(uri: string): void {
    if (this.due.has(uri)) return;
    this.due.add(uri);
    setTimeout(() => {
      this.due.delete(uri);
      if (!this.closed && this.held.has(uri)) this.client.updated(uri);
    }, gatherMs);
  }
}
