import { setTimeout as sleep } from 'node:timers/promises';
import {
  type BeforeApplicationShutdown,
  Injectable,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { cacheTrustMs, type Change, type FeedLine } from '#contracts/internal';
import { Lifecycle, linesOf, log } from '#server';
import { ControlPlane } from './control-plane.ts';

/** `reset` says that changes may have been missed: the feed has broken, or has just come back. */
export type FeedEvent = Change | { type: 'reset' };

const silenceMs = 5000;
/** How long readers wait for a feed that has fallen behind, before they ask the control plane. */
const catchUpMs = 1000;
/** How fast two machines' clocks may run apart. */
const maxDrift = 0.001;
const maxBackoffMs = 2000;

/** Holds the change feed open. It outlasts draining, since draining runs still make decisions. */
@Injectable()
export class Feed implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly listeners = new Set<(event: FeedEvent) => void>();
  private readonly closer = new AbortController();
  private heardAt = -Infinity;
  /** Every change until then has been applied. */
  private knownUntil = -Infinity;
  private nextLine?: PromiseWithResolvers<void>;

  constructor(
    private readonly controlPlane: ControlPlane,
    lifecycle: Lifecycle,
  ) {
    lifecycle.readyWhen(() => (this.connected ? undefined : 'The change feed is not connected.'));
  }

  /** Whether caches may answer. Read from the clock, since a frozen process runs its timers late. */
  get current(): boolean {
    return performance.now() - this.knownUntil < cacheTrustMs;
  }

  /**
   * Says whether the feed has become current after a short wait. If every reader went to a control
   * plane that is only a moment late, they would make it later still.
   */
  async catchUp(): Promise<boolean> {
    const deadline = this.knownUntil + cacheTrustMs + catchUpMs;
    while (!this.current && performance.now() < deadline) {
      const { promise } = (this.nextLine ??= Promise.withResolvers());
      await Promise.race([promise, sleep(deadline - performance.now())]);
    }
    return this.current;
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

  private get connected(): boolean {
    return performance.now() - this.heardAt < silenceMs;
  }

  private async hold(): Promise<void> {
    const { signal } = this.closer;
    for (let failures = 0; !signal.aborted; failures++) {
      const err = await this.read(signal).catch((error: unknown) => error);
      if (this.heardAt !== -Infinity) {
        failures = 0;
        this.heardAt = this.knownUntil = -Infinity;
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
    // From the sender's clock to this one, by the quickest line so far. A late line proves less.
    let offset = Infinity;
    try {
      for await (const text of linesOf(input)) {
        const line = JSON.parse(text) as FeedLine;
        const now = performance.now();
        const resumed = this.heardAt === -Infinity;
        offset = Math.min(offset + (now - this.heardAt) * maxDrift, now - line.at);
        this.controlPlane.seen = line.seq;
        this.heardAt = now;
        this.knownUntil = line.at + offset;
        if (resumed) this.emit({ type: 'reset' });
        for (const change of line.changes) this.emit(change);
        this.nextLine?.resolve();
        this.nextLine = undefined;
      }
    } finally {
      input.on('error', () => undefined).destroy();
    }
  }

  private emit(event: FeedEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
