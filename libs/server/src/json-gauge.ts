import { randomInt } from 'node:crypto';

const [newline, quote, comma, colon, backslash] = Buffer.from('\n",:\\');
const [openList, openObject, closeObject] = Buffer.from('[{}');

/** The heap that a parsed value takes beside its text, and how often that text is copied. */
const bytesPerValue = 64;
const copies = 3;
const wideObject = 1000;
/** Unknown to senders, so that they cannot pass different keys off as one. */
const hashFactor = randomInt(2 ** 30) | 1;

/** How much JSON may hold, which follows from how long it may be. Ordinary data is well within it. */
export function jsonLimits(maxBytes: number): { values: number; keys: number } {
  const values = Math.max(250_000, Math.floor(maxBytes / 16));
  return { values, keys: Math.floor(values / 10) };
}

/** The most heap that JSON of this length can need, before anything else is known of it. */
export function heapAtMost(bytes: number, maxValues: number): number {
  return copies * bytes + bytesPerValue * Math.min(Math.ceil(bytes / 2), maxValues);
}

/** The heap that JSON needs once parsed. Short text is not worth a look. */
export function heapOf(json: string): number {
  if (json.length < 16 * 1024) return copies * json.length;
  return new JsonGauge(Infinity).add(Buffer.from(json)).heap;
}

/**
 * Measures JSON as it arrives, without building it. Time and memory follow its values and its
 * keys far more than its bytes: each `{},` becomes twenty times its length.
 */
export class JsonGauge {
  private bytes = 0;
  private values = 0;
  /** Each is slow to add: it has not been seen before, or its object is very wide. */
  private slowKeys = 0;
  private readonly seenKeys = new Set<number>();
  /** Of the newest string. */
  private hash = 0;
  private keys = 0;
  /** Of each object around the present one, its keys so far. */
  private readonly outer: number[] = [];
  private inString = false;
  private escaped = false;
  private readonly limits: ReturnType<typeof jsonLimits>;

  constructor(maxBytes: number) {
    this.limits = jsonLimits(maxBytes);
  }

  get heap(): number {
    return copies * this.bytes + bytesPerValue * this.values;
  }

  /** Which limit it is past, if any. */
  get excess(): string | undefined {
    const { values, keys } = this.limits;
    if (this.values > values) return `more than ${values} JSON values`;
    return this.slowKeys > keys
      ? `more than ${keys} keys that differ, or that follow the ${wideObject}th of their object`
      : undefined;
  }

  add(chunk: Uint8Array): this {
    this.bytes += chunk.length;
    for (let at = 0; at < chunk.length && this.values <= this.limits.values; at++) {
      const code = chunk[at]!;
      // No string spans lines, so a stray quote in an event stream's comment hides nothing.
      if (code === newline) this.inString = this.escaped = false;
      else if (this.inString && (this.escaped || code !== quote)) at = this.addText(chunk, at) - 1;
      else if (code === quote) {
        this.inString = !this.inString;
        if (this.inString) this.hash = 1;
      } else if (code === comma || code === openList) this.values++;
      else if (code === colon && this.outer.length) this.addKey();
      else if (code === closeObject) this.keys = this.outer.pop() ?? 0;
      else if (code === openObject) {
        this.values++;
        this.outer.push(this.keys);
        this.keys = 0;
      }
    }
    return this;
  }

  /** Passes over a string's text, which is most of most JSON, and gives the place where it stopped. */
  private addText(chunk: Uint8Array, from: number): number {
    let { hash, escaped } = this;
    let at = from;
    for (const { length } = chunk; at < length; at++) {
      const code = chunk[at]!;
      if (code === newline || (code === quote && !escaped)) break;
      escaped = !escaped && code === backslash;
      hash = Math.imul(hash + code, hashFactor);
    }
    this.hash = hash;
    this.escaped = escaped;
    return at;
  }

  private addKey(): void {
    const isNew = this.slowKeys <= this.limits.keys && !this.seenKeys.has(this.hash);
    if (isNew) this.seenKeys.add(this.hash);
    if (++this.keys > wideObject || isNew) this.slowKeys++;
  }
}
