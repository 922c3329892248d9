import { countTokens } from '../peers/count-tokens.ts';

/** A request in Chat Completions or Messages. */
export interface RequestBody {
  system?: unknown;
  tools?: { name?: string; function?: { name: string } }[];
  messages: { role: string }[];
}

export interface Totals {
  requests: number;
  bytes: number;
  tokens: number;
  /** The part of `tokens` that is the `tools` array and the system prompt. */
  fixed: number;
  billed: number;
  /** Requests that hold the whole of the one before. */
  extending: number;
}

const cacheWrite = 1.25;
const cacheRead = 0.1;
/** Providers cache no shorter prefix. */
const minCachedTokens = 1024;

/** A provider tokenises what a message says, and not the JSON that carries it. */
export function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  return Object.entries(value)
    .filter(([key, item]) => key !== 'cache_control' && !(key === 'type' && item === 'text'))
    .map(([key, item]) => (key === 'input' ? JSON.stringify(item) : textOf(item)))
    .join('\n');
}

/** In the order in which a provider reads and caches them. */
export function segmentsOf({ tools = [], system, messages }: RequestBody): string[] {
  const isSystem = messages[0]!.role === 'system';
  return [
    JSON.stringify(tools, (key, value) => (key === 'cache_control' ? undefined : value)),
    textOf(isSystem ? messages[0] : system),
    ...messages.slice(isSystem ? 1 : 0).map(textOf),
  ];
}

const counts = new Map<string, number>();

export function tokensOf(segments: string[]): number {
  return segments.reduce((sum, segment) => {
    if (!counts.has(segment)) counts.set(segment, countTokens(segment));
    return sum + counts.get(segment)!;
  }, 0);
}

function sharedLength(a: string[], b: string[]): number {
  const differs = a.findIndex((segment, index) => segment !== b[index]);
  return differs < 0 ? a.length : differs;
}

/** Counts and bills requests as a provider would whose cache is empty whenever a conversation begins. */
export class Ledger {
  readonly totals: Totals = { requests: 0, bytes: 0, tokens: 0, fixed: 0, billed: 0, extending: 0 };
  #cached: string[][] = [];

  beginConversation(): void {
    this.#cached = [];
  }

  add(segments: string[], bytes: number): void {
    const { totals } = this;
    const shared = Math.max(0, ...this.#cached.map((earlier) => sharedLength(earlier, segments)));
    const tokens = tokensOf(segments);
    const prefix = tokensOf(segments.slice(0, shared));
    const read = prefix < minCachedTokens ? 0 : prefix;
    const last = this.#cached.at(-1);
    totals.requests++;
    totals.bytes += bytes;
    totals.tokens += tokens;
    totals.fixed += tokensOf(segments.slice(0, 2));
    totals.billed += read * cacheRead + (tokens - read) * cacheWrite;
    if (last && sharedLength(last, segments) === last.length) totals.extending++;
    this.#cached.push(segments);
  }
}
