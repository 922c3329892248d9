import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { FastifyReply } from 'fastify';
import { heartbeatMs } from '#contracts';

/** A reader that takes nothing for this many heartbeats is dropped. It can rejoin. */
const stalledBeats = 60_000 / heartbeatMs;

const streamHeaders = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
  'x-vercel-ai-ui-message-stream': 'v1',
};

interface Reader {
  response: ServerResponse;
  /** How many of the writes it has been sent. */
  sent: number;
  /** Heartbeats since it last took anything. */
  beats: number;
}

/**
 * Sends the same text, from its start, to each reader at that reader's pace. A slow reader has a
 * place in the one shared list, and no buffer of its own.
 */
export class Broadcast {
  private readonly writes: string[] = [];
  private readonly readers = new Set<Reader>();
  private ended = false;

  get hasReaders(): boolean {
    return this.readers.size > 0;
  }

  add(reply: FastifyReply): void {
    const response = reply.hijack().raw;
    if (response.destroyed) return;
    response.writeHead(200, { ...(reply.getHeaders() as OutgoingHttpHeaders), ...streamHeaders });
    const reader: Reader = { response, sent: 0, beats: 0 };
    const heartbeat = setInterval(() => {
      if (!response.writableNeedDrain && !response.writableEnded) response.write(':\n\n');
      else if (++reader.beats >= stalledBeats) response.destroy();
    }, heartbeatMs).unref();
    this.readers.add(reader);
    response
      .on('drain', () => {
        reader.beats = 0;
        this.serve(reader);
      })
      .on('close', () => {
        clearInterval(heartbeat);
        this.readers.delete(reader);
      });
    this.serve(reader);
  }

  write(text: string, isLast = false): void {
    if (this.ended) return;
    this.writes.push(text);
    this.ended = isLast;
    for (const reader of this.readers) this.serve(reader);
  }

  private serve(reader: Reader): void {
    const { response } = reader;
    while (reader.sent < this.writes.length && !response.writableNeedDrain) {
      const text = this.writes[reader.sent++];
      if (this.ended && reader.sent === this.writes.length) response.end(text);
      else response.write(text);
    }
  }
}
