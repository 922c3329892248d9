import type { ServerResponse } from 'node:http';
import type { FastifyReply } from 'fastify';
import { openEventStream } from '../streams/event-stream.ts';

interface Reader {
  response: ServerResponse;
  /** How many of the writes it has been sent. */
  sent: number;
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
    const response = openEventStream(reply.header('x-vercel-ai-ui-message-stream', 'v1'));
    if (!response) return;
    const reader: Reader = { response, sent: 0 };
    this.readers.add(reader);
    response.on('drain', () => this.serve(reader)).on('close', () => this.readers.delete(reader));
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
