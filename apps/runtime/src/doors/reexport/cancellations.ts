import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { Feed } from '../../platform/control-plane/feed.ts';
import type { Export } from './exports.ts';

/** A request, as a client of 2025 names it. */
export interface RequestName {
  sessionId?: string;
  id: unknown;
}

/** Each one that is passed on is a write that every runtime hears of. */
const maxPassedOnPerMinute = 120;

/**
 * Stops the calls that clients of 2025 cancel. Their notice is a request of its own, which may
 * reach another runtime than the call did, and then travels on the change feed.
 */
@Injectable()
export class Cancellations {
  private readonly open = new Map<string, AbortController>();
  private readonly passedOn = new LRUCache<string, number>({
    max: 10_000,
    ttl: 60_000,
    noUpdateTTL: true,
  });

  constructor(
    private readonly controlPlane: ControlPlane,
    feed: Feed,
  ) {
    feed.subscribe((event) => {
      if (event.type === 'cancel') this.open.get(`${event.userId} ${event.request}`)?.abort();
    });
  }

  /** Does a request's work, with a signal that aborts if its client cancels it. */
  async watch<Result>(
    exported: Export,
    name: RequestName,
    work: (cancelled: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const key = `${exported.caller.userId} ${digestOf(exported, name)}`;
    const stopper = new AbortController();
    this.open.set(key, stopper);
    try {
      return await work(stopper.signal);
    } finally {
      if (this.open.get(key) === stopper) this.open.delete(key);
    }
  }

  async cancel(exported: Export, name: RequestName): Promise<void> {
    const { caller } = exported;
    const request = digestOf(exported, name);
    const here = this.open.get(`${caller.userId} ${request}`);
    if (here) return here.abort();
    const count = (this.passedOn.get(caller.userId) ?? 0) + 1;
    if (count > maxPassedOnPerMinute) return;
    this.passedOn.set(caller.userId, count);
    await this.controlPlane.call('calls.cancel', { request }, caller);
  }
}

function digestOf(exported: Export, { sessionId, id }: RequestName): string {
  return hash('sha256', JSON.stringify([exported.id, sessionId, id]), 'base64url');
}
