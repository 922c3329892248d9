import { Controller, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Memory, parse } from '#server';
import { maxAttachmentBytes } from '#contracts';
import { Attachments } from '../../agents/loop/attachments.ts';
import { decoded } from '../../agents/loop/base64.ts';
import { type Caller, holderOf } from '../../platform/callers/caller.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';

const path = z.object({ id: z.uuid() });

/** Whatever the file is, no browser shows it, runs it or keeps it. */
const inert = {
  'content-type': 'application/octet-stream',
  'content-disposition': 'attachment',
  'content-security-policy': "default-src 'none'; sandbox",
  'cache-control': 'no-store',
};

@Controller()
export class AttachmentsController {
  constructor(
    private readonly attachments: Attachments,
    private readonly memory: Memory,
  ) {}

  @Serves('readAttachment')
  async read(
    @CurrentCaller() caller: Caller,
    @Param() params: unknown,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { id } = parse(path, params);
    const holder = holderOf(caller);
    // Its size is not known until it has come.
    const bytes = await this.memory.run(
      holder,
      async () => (await decoded(holder, await this.attachments.fetch(caller, id)))!,
      { weight: 3 * maxAttachmentBytes, waitMs: 10_000 },
    );
    if (reply.raw.closed) return;
    reply.raw.once('close', this.memory.take(holder, bytes.length));
    void reply.headers(inert).send(bytes);
  }
}
