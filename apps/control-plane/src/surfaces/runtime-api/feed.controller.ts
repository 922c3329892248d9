import { Controller, Get, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { FeedLine } from '#contracts/internal';
import { bearerToken, Lifecycle } from '#server';
import { Allow } from '../../platform/permissions/allow.ts';
import { RuntimeCredentials } from '../../identity/credentials/runtime-credentials.ts';
import { Changes } from '../../platform/changes/changes.ts';

/** Shorter than the pause between polls, so that each of those sends a line. */
const heartbeatMs = 100;
/** A runtime that falls this far behind is cut off, and starts afresh with empty caches. */
const maxBacklogBytes = 1024 * 1024;

@Controller()
export class FeedController {
  constructor(
    private readonly runtimes: RuntimeCredentials,
    private readonly changes: Changes,
    private readonly lifecycle: Lifecycle,
  ) {}

  @Allow('anyone')
  @Get('/internal/feed')
  async follow(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const secret = bearerToken(request.headers);
    const runtime = await this.runtimes.identify(secret);
    const { raw } = reply.hijack();
    if (raw.destroyed) return;
    raw.writeHead(200, { 'content-type': 'application/x-ndjson', 'x-accel-buffering': 'no' });

    const end = (): void => void raw.destroy();
    let sentAt = 0;
    const send = ({ seq, changes, at }: FeedLine): void => {
      const mine = changes.filter(
        (change) => change.type === 'keys' || runtime.serves(change.orgId),
      );
      if (!mine.length && Date.now() - sentAt < heartbeatMs) return;
      if (raw.writableLength > maxBacklogBytes) return end();
      sentAt = Date.now();
      raw.write(`${JSON.stringify({ seq, changes: mine, at })}\n`);
      if (mine.some(({ type }) => type === 'keys')) {
        // Its credential may be the one that was revoked.
        setImmediate(() => this.runtimes.identify(secret).catch(end));
      }
    };

    const unsubscribe = this.changes.subscribe({ polled: send, lost: end });
    this.lifecycle.stopping.addEventListener('abort', end);
    raw.on('close', () => {
      unsubscribe();
      this.lifecycle.stopping.removeEventListener('abort', end);
    });
    await this.changes.poll().catch(end);
  }
}
