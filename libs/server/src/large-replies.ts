import { GangwayError } from '#contracts';
import { FairPool, type Holder, type Leave } from './fair-pool.ts';
import { JsonGauge } from './json-gauge.ts';
import { takeTurn } from './main-thread.ts';

const smallBytes = 128 * 1024;
const lineEnds = Buffer.from('\r\n');

/** Past its first part, a reply is read only while it holds a place, and is parsed in its turn. */
class LargeReply {
  private readonly early: Buffer[] = [];
  private bytes = 0;
  private closed = false;
  private admitted?: Promise<Leave>;
  private gauge?: JsonGauge;
  private closer?: AbortController;
  private readonly places: FairPool;
  private readonly holder: Holder;
  private readonly maxBytes: number;

  constructor(places: FairPool, holder: Holder, maxBytes: number) {
    this.places = places;
    this.holder = holder;
    this.maxBytes = maxBytes;
  }

  pass(chunk: Buffer | null): Promise<void> | undefined {
    if (chunk) this.early.push(chunk);
    this.bytes += chunk?.length ?? 0;
    return this.bytes > smallBytes ? this.passLarge(chunk) : undefined;
  }

  close(): void {
    this.closed = true;
    this.closer?.abort();
    this.admitted?.then(
      (leave) => leave(),
      () => undefined,
    );
  }

  private async passLarge(chunk: Buffer | null): Promise<void> {
    if (this.closed) return;
    const { signal } = (this.closer ??= new AbortController());
    await (this.admitted ??= this.places.enter(this.holder, { signal }));
    const gauge = (this.gauge ??= new JsonGauge(this.maxBytes));
    for (const part of this.early.splice(0)) gauge.add(part);
    if (gauge.excess) {
      throw new GangwayError(
        'too_large',
        `The server sent ${gauge.excess}, the most for one reply (max_response_bytes).`,
      );
    }
    // A body is parsed at its end, and an event at the end of its line.
    if (!chunk || lineEnds.includes(chunk.at(-1) ?? 0)) await takeTurn(this.holder);
  }
}

/** Gates for `Egress`, so that no organisation's MCP servers can fill a server's memory or its time. */
export function largeReplyGates(): (organisation: string, maxBytes: number) => LargeReply {
  const places = new FairPool({ size: 32, reserve: 3 / 4, queue: 100_000 });
  return (organisation, maxBytes) => new LargeReply(places, [organisation], maxBytes);
}
