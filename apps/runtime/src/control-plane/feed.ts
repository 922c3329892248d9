import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type BeforeApplicationShutdown,
  Injectable,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import type { Change, FeedLine } from '#contracts/internal';
import { Lifecycle, log } from '#server';
import { ControlPlane } from './control-plane.ts';

/** `reset` says that changes may have been missed: the feed has broken, or has just come back. */
export type FeedEvent = Change | { type: 'reset' };

const silenceMs = 15_000;
const maxBackoffMs = 2000;

/** Holds the change feed open. It outlasts draining, since draining runs still make decisions. */
@Injectable()
export class Feed implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly listeners = new Set<(event: FeedEvent) => void>();
  private readonly closer = new AbortController();
  private heardAt = -Infinity;

  constructor(
    private readonly controlPlane: ControlPlane,
    lifecycle: Lifecycle,
  ) {
    lifecycle.readyWhen(() => (this.live ? undefined : 'The change feed is not connected.'));
  }

  /** Read from the clock, because a process that was frozen runs its timers late. */
  get live(): boolean {
    return performance.now() - this.heardAt < silenceMs;
  }

  subscribe(listener: (event: FeedEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  onApplicationBootstrap(): void {
    void this.hold();
  }

  beforeApplicationShutdown(): void {
    this.closer.abort();
  }

  private async hold(): Promise<void> {
    const { signal } = this.closer;
    for (let failures = 0; !signal.aborted; failures++) {
      const err = await this.read(signal).catch((error: unknown) => error);
      if (this.heardAt !== -Infinity) {
        failures = 0;
        this.heardAt = -Infinity;
        this.controlPlane.seen = 0;
        this.emit({ type: 'reset' });
      }
      if (failures === 0 && !signal.aborted) log.warn({ err }, 'The change feed is down');
      const backoffMs = Math.min(50 * 2 ** failures, maxBackoffMs) * (0.5 + Math.random() / 2);
      await sleep(backoffMs, undefined, { signal }).catch(() => undefined);
    }
  }

  private async read(signal: AbortSignal): Promise<void> {
    const input = await this.controlPlane.openFeed(silenceMs, signal);
    try {
      for await (const text of createInterface({ input })) {
        const line = JSON.parse(text) as FeedLine;
        const resumed = !this.live;
        this.controlPlane.seen = line.seq;
        this.heardAt = performance.now();
        if (resumed) this.emit({ type: 'reset' });
        for (const change of line.changes) this.emit(change);
      }
    } finally {
      input.on('error', () => undefined).destroy();
    }
  }

  private emit(event: FeedEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
