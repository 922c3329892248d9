import type { IncomingHttpHeaders } from 'node:http';
import { Readable } from 'node:stream';

const drainMs = 1000;
const bodilessStatuses = new Set([204, 205, 304]);

/** A reply whose body is decompressed and capped. Read the body, or `discard` it. */
export class EgressResponse {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** Buffers. Destroying it before its end closes the connection. */
  readonly body: Readable;

  constructor(status: number, headers: IncomingHttpHeaders, body: Readable) {
    this.status = status;
    this.headers = headers;
    this.body = body;
  }

  /** A header by its lower-case name, with repeats joined. */
  header(name: string): string | undefined {
    const value = this.headers[name];
    return Array.isArray(value) ? value.join(', ') : value;
  }

  async text(): Promise<string> {
    return (await this.bytes()).toString();
  }

  bytes(): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      if (this.body.errored) return reject(this.body.errored);
      const chunks: Buffer[] = [];
      this.body
        .on('data', (chunk: Buffer) => chunks.push(chunk))
        .on('end', () => resolve(Buffer.concat(chunks)))
        .on('error', reject);
    });
  }

  toFetchResponse(): Response {
    const headers = Object.keys(this.headers).map((name): [string, string] => [
      name,
      this.header(name)!,
    ]);
    const bodiless = bodilessStatuses.has(this.status);
    if (bodiless) this.discard();
    const body = bodiless ? null : (Readable.toWeb(this.body) as ReadableStream);
    return new Response(body, { status: this.status, headers });
  }

  /** Drops the rest of the body, and keeps the connection if the server ends it promptly. */
  discard(): void {
    if (this.body.destroyed) return;
    const timer = setTimeout(() => this.body.destroy(), drainMs).unref();
    this.body.once('close', () => clearTimeout(timer)).resume();
  }
}
