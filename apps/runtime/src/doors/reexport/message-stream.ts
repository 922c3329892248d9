import type { ServerResponse } from 'node:http';
import type { FastifyReply } from 'fastify';
import { openEventStream } from '../streams/event-stream.ts';

/** A reply made of JSON-RPC messages. */
export class MessageStream {
  private readonly closer = new AbortController();
  private readonly response?: ServerResponse;
  readonly closed = this.closer.signal;

  constructor(reply: FastifyReply) {
    this.response = openEventStream(reply)?.once('close', () => this.closer.abort());
    if (this.response) this.response.write(':\n\n');
    else this.closer.abort();
  }

  send(message: object): void {
    if (this.response?.writableEnded) return;
    const data = JSON.stringify({ jsonrpc: '2.0', ...message });
    this.response?.write(`event: message\ndata: ${data}\n\n`);
  }

  end(last: object): void {
    this.send(last);
    this.response?.end();
  }
}
