import type { ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { Lifecycle } from '#server';
import type { Identity } from '../../platform/callers/caller.ts';
import { Tokens } from '../../platform/callers/tokens.ts';

const checkMs = 200;

/** Cuts a stream, at any door, once the credential behind its token has ended. */
@Injectable()
export class OpenStreams {
  private readonly open = new Map<ServerResponse, Identity>();
  /** By credential, so that one slow answer holds up no other and is not asked for twice. */
  private readonly checking = new Set<string>();

  constructor(
    private readonly tokens: Tokens,
    lifecycle: Lifecycle,
  ) {
    lifecycle.every('check open streams', checkMs, async () => this.checkAll());
  }

  watch(identity: Identity, response: ServerResponse): void {
    if (!identity.credential || response.destroyed) return;
    this.open.set(response, identity);
    response.once('close', () => this.open.delete(response));
  }

  private checkAll(): void {
    // A reply that has not begun is left to tell what became of its one call.
    const streams = [...this.open].filter(([response]) => response.headersSent);
    for (const [key, group] of Map.groupBy(streams, ([, { credential }]) => credential!.key)) {
      if (this.checking.has(key)) continue;
      this.checking.add(key);
      void this.hasEnded(group.at(-1)![1]).then((ended) => {
        this.checking.delete(key);
        if (ended) for (const [response] of group) response.destroy();
      });
    }
  }

  /** An outage of the control plane ends no stream: whatever feeds one stops by itself. */
  private hasEnded(identity: Identity): Promise<boolean> {
    return this.tokens
      .hasEnded(identity)
      .catch((error: unknown) => error instanceof GangwayError && error.code === 'unauthenticated');
  }
}
