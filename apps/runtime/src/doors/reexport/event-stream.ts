import type { FastifyReply } from 'fastify';

/** Proxies cut a reply that is silent for long, commonly after 30 or 60 s. */
export const keepAliveMs = 15_000;

/** Takes the response from Fastify, with the headers that its hooks have set. */
export function hijack(reply: FastifyReply): void {
  reply.hijack();
  for (const [name, value] of Object.entries(reply.getHeaders())) {
    if (value !== undefined) reply.raw.setHeader(name, value);
  }
}

/** A reply made of JSON-RPC messages as server-sent events. */
export class EventStream {
  private readonly closer = new AbortController();
  readonly closed = this.closer.signal;

  constructor(private readonly reply: FastifyReply) {
    const { raw } = reply;
    hijack(reply);
    if (raw.destroyed) {
      this.closer.abort();
      return;
    }
    raw.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-cache, no-transform',
      'x-accel-buffering': 'no',
    });
    this.write(': open\n\n');
    const timer = setInterval(() => this.write(': keepalive\n\n'), keepAliveMs);
    raw.once('close', () => {
      clearInterval(timer);
      this.closer.abort();
    });
  }

  send(message: object): void {
    this.write(`event: message\ndata: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`);
  }

  end(last: object): void {
    this.send(last);
    this.reply.raw.end();
  }

  private write(text: string): void {
    if (!this.reply.raw.writableEnded) this.reply.raw.write(text);
  }
}
