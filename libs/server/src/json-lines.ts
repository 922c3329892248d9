import { isExactNumber, type JsonObject } from '#contracts';
import type { Holder } from './fair-pool.ts';
import { readJsonInTurns, takeTurn } from './main-thread.ts';

// A journal or a file can be tens of megabytes of text in one value, and `JSON.stringify` and
// `JSON.parse` cannot be paused. So such a value goes as lines: first itself with its long texts
// emptied, then each slice of each text with its path.

export const jsonLinesType = 'application/x-ndjson';

type Chunks = AsyncIterable<Buffer> | Buffer[];
type Path = (string | number)[];

const lineLength = 1024 * 1024;
/** Taking out shorter text would cost more than it spares. */
const longText = 1024;
/** As deep as a write of a turn in a conversation's history. */
const deepest = 5;

/** The lines of a value that holds too much text for one, or nothing. */
export function jsonLines(value: unknown): Iterable<string> | undefined {
  const taken: [Path, string][] = [];
  const path: Path = [];
  let room = lineLength;

  function emptied(item: unknown): unknown {
    if (typeof item === 'string') {
      if (item.length < longText || (room -= item.length) >= 0) return item;
      taken.push([[...path], item]);
      return '';
    }
    if (typeof item !== 'object' || !item || path.length === deepest || isExactNumber(item))
      return item;
    const holder = item as JsonObject;
    let copy: JsonObject | undefined;
    for (const key of Array.isArray(item) ? item.keys() : Object.keys(item)) {
      path.push(key);
      const member = emptied(holder[key]);
      path.pop();
      if (member === holder[key]) continue;
      copy ??= (Array.isArray(item) ? item.slice() : { ...item }) as JsonObject;
      copy[key] = member;
    }
    return copy ?? item;
  }

  function* lines(first: unknown): Generator<string> {
    yield `${JSON.stringify(first)}\n`;
    for (const [at, text] of taken) {
      for (let from = 0; from < text.length; from += lineLength)
        yield `${JSON.stringify([text.slice(from, from + lineLength), ...at])}\n`;
    }
  }

  const first = emptied(value);
  return taken.length > 0 ? lines(first) : undefined;
}

/** Node's own reader of lines also ends one at U+2028, which JSON leaves as it is. */
export async function* linesOf(input: Chunks): AsyncGenerator<string> {
  const parts: Buffer[] = [];
  for await (let chunk of input) {
    for (let end; (end = chunk.indexOf('\n')) >= 0; chunk = chunk.subarray(end + 1))
      yield Buffer.concat([...parts.splice(0), chunk.subarray(0, end)]).toString();
    parts.push(chunk);
  }
}

/** An organisation can run a runtime of its own, whose paths must not reach a prototype. */
function ownMember(outer: unknown, key: Path[number]): unknown {
  if (Object.hasOwn(outer as object, key)) return (outer as JsonObject)[key];
  throw new SyntaxError('A line continues a text that its value lacks');
}

export async function readJsonLines(holder: Holder, input: Chunks): Promise<unknown> {
  let value: unknown;
  for await (const line of linesOf(input)) {
    if (value === undefined) {
      value = await readJsonInTurns(holder, line);
      continue;
    }
    await takeTurn(holder);
    const [slice, ...path] = JSON.parse(line) as [string, ...Path];
    const key = path.pop()!;
    const parent = path.reduce(ownMember, value) as JsonObject;
    parent[key] = (ownMember(parent, key) as string) + slice;
  }
  return value;
}
