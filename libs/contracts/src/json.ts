export type JsonObject = Record<string, unknown>;

/** @format date-time */
export type Time = string;

/** @asType integer */
export type Integer = number;

/**
 * A JSON number that a double would change, such as a 64-bit id. `JSON.stringify` writes its digits
 * back. `String`, `structuredClone` and `postMessage` throw on it.
 */
export interface ExactNumber {
  readonly rawJSON: string;
}

/** TypeScript lacks these. So may the client's engine, which then reads such a number as text. */
const { rawJSON = (digits: string) => digits as never, isRawJSON = () => false } = JSON as {
  rawJSON?: (digits: string) => ExactNumber;
  isRawJSON?: (value: unknown) => boolean;
};

export function isExactNumber(value: unknown): value is ExactNumber {
  return isRawJSON(value);
}

export function isJsonObject(value: unknown): value is JsonObject {
  return (
    typeof value === 'object' && value !== null && !Array.isArray(value) && !isExactNumber(value)
  );
}

/** A number's value, however it is spelt: `sign` times 0.`digits` times ten to the `point`. */
function decimalOf(text: string): { sign: number; digits: string; point: number } {
  const [, minus, whole = '', fraction = '', exponent = '0'] =
    /^(-?)(\d+)(?:\.(\d+))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
  const all = whole + fraction;
  const start = all.search(/[1-9]/);
  if (start < 0) return { sign: 0, digits: '', point: 0 };
  let end = all.length;
  while (all[end - 1] === '0') end -= 1;
  const point = Number(exponent) + whole.length - start;
  return { sign: minus ? -1 : 1, digits: all.slice(start, end), point };
}

function doubleChanges(source: string): boolean {
  const double = Number(source);
  // A double keeps any 15 digits, except at the ends of its range.
  if (source.length <= 15 && Math.abs(double) > 1e-300 && Math.abs(double) < 1e300) return false;
  if (String(double) === source) return false;
  // From 22 digits on a double is written with an exponent, which a reader of integers refuses.
  if (!Number.isFinite(double) || /^-?\d{22,}$/.test(source)) return true;
  const [before, after] = [decimalOf(source), decimalOf(String(double))];
  return before.digits !== after.digits || before.point !== after.point;
}

/** The value of a number as JSON, YAML or a form writes it: plain, unless that would change it. */
export function readNumber(written: string): number | ExactNumber {
  // JSON alone forbids `+1`, `01`, `.5` and `5.`.
  const source = written
    .replace(/^(?:\+|(-))?0*(?=\d|(\.))/, (_all, minus = '', point) =>
      point ? `${minus}0` : minus,
    )
    .replace(/\.(?!\d)/, '');
  return doubleChanges(source) ? rawJSON(source) : Number(source);
}

function endOfString(text: string, start: number): number {
  for (let at = start; (at = text.indexOf('"', at + 1)) > 0;) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === 0x5c) backslashes += 1;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

/** In valid JSON, the next number that is long or has an exponent. A double keeps any other. */
function nextLongNumber(text: string, from: number): { start: number; end: number } | undefined {
  for (let at = from; at < text.length; at++) {
    let code = text.charCodeAt(at);
    if (code === 0x22) at = endOfString(text, at);
    else if (code === 0x2d || (code >= 0x30 && code <= 0x39)) {
      const start = at;
      let exponent = false;
      // Only a comma, a closing bracket or white space can follow a number.
      while ((code = text.charCodeAt(++at)) > 0x20 && code !== 0x2c && (code | 0x20) !== 0x7d) {
        exponent ||= code > 0x39;
      }
      if (exponent || at - start > 15) return { start, end: at };
    }
  }
  return undefined;
}

/** A few milliseconds of work. */
const valuesPerStep = 4096;

/** Valid JSON with quotes around each number that a double would change, if it has any. */
function* quoteChangingNumbers(text: string): Generator<void, string | undefined> {
  let quoted = '';
  const pieces: string[] = [];
  let copied = 0;
  for (let at = 0, count = 1, next; (next = nextLongNumber(text, at)); at = next.end, count++) {
    const digits = text.slice(next.start, next.end);
    if (doubleChanges(digits)) {
      pieces.push(text.slice(copied, next.start), '"', digits, '"');
      copied = next.end;
    }
    if (count % valuesPerStep > 0) continue;
    quoted += pieces.splice(0).join('');
    yield;
  }
  return copied ? quoted + pieces.join('') + text.slice(copied) : undefined;
}

/** Puts exact numbers into what `JSON.parse` has made of the text. It may be paused at each step. */
function* madeExact(parsed: unknown, text: string): Generator<void, unknown> {
  const quoted = yield* quoteChangingNumbers(text);
  if (quoted === undefined) return parsed;
  yield;
  // The two readings differ at just those numbers. A reviver would be far slower, and recurses.
  const root = { parsed };
  const pending: JsonObject[] = [root, { parsed: JSON.parse(quoted) }];
  for (let count = 0; pending.length > 0;) {
    const digits = pending.pop()!;
    const holder = pending.pop()!;
    for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
      if (count++ % valuesPerStep === 0) yield;
      const [value, other] = [holder[key], digits[key]];
      if (typeof value !== typeof other) holder[key] = rawJSON(other as string);
      else if (typeof value === 'object' && value)
        pending.push(value as JsonObject, other as JsonObject);
    }
  }
  return root.parsed;
}

/** `JSON.parse`, but a number that a double would change is read as an `ExactNumber`. */
export function readJson(text: string): unknown {
  const parsed: unknown = JSON.parse(text);
  if (!nextLongNumber(text, 0)) return parsed;
  const steps = madeExact(parsed, text);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Lets other work in, if it is time to. */
export type GiveWay = () => Promise<void> | undefined;

/** As `readJson`, for text that may be large. Long numbers take ten times as long as parsing. */
export async function readJsonPausing(text: string, pause: GiveWay): Promise<unknown> {
  const steps = madeExact(JSON.parse(text), text);
  for (let step; ; step = steps.next()) {
    const paused = pause();
    if (paused) await paused;
    if (step?.done) return step.value;
  }
}

/** The text of each item of a valid JSON list. */
export function* jsonItems(list: string): Generator<string> {
  let start = list.indexOf('[') + 1;
  for (let at = start, depth = 0; depth >= 0 && at < list.length; at++) {
    const char = list[at];
    if (char === '"') at = endOfString(list, at);
    else if (char === '[' || char === '{') depth++;
    else if (char === ']' || char === '}') depth--;
    if (depth < 0 || (depth === 0 && char === ',')) {
      const item = list.slice(start, at).trim();
      if (item) yield item;
      start = at + 1;
    }
  }
}

export function isNumber(value: unknown): value is number | ExactNumber {
  return typeof value === 'number' || isExactNumber(value);
}

/** `String`, with the digits of an exact number. */
export function plainText(value: unknown): string {
  return isExactNumber(value) ? value.rawJSON : String(value);
}

/** The nearest double in place of an exact number, for a measure whose last digits say nothing. */
export function rounded(value: unknown): unknown {
  return isExactNumber(value) ? Number(value.rawJSON) : value;
}

/** Negative if `a` is the smaller, zero if they are equal, and else positive. */
export function compareNumbers(a: number | ExactNumber, b: number | ExactNumber): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  const [x, y] = [decimalOf(plainText(a)), decimalOf(plainText(b))];
  if (x.sign !== y.sign) return x.sign - y.sign;
  return x.sign * (x.point - y.point || Number(x.digits > y.digits) - Number(x.digits < y.digits));
}

/** JSON with object keys in order, so that equal values give equal text and equal hashes. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) => {
    if (!isJsonObject(item)) return item;
    const sorted = Object.create(null) as JsonObject;
    for (const key of Object.keys(item).sort()) sorted[key] = item[key];
    return sorted;
  });
}
