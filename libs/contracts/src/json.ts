export type JsonObject = Record<string, unknown>;

/**
 * A JSON number that a double would change, such as a 64-bit id. `JSON.stringify` writes its digits
 * back. Spreading it, `structuredClone` and `postMessage` make it an ordinary object.
 */
export interface ExactNumber {
  readonly rawJSON: string;
}

/** TypeScript does not declare these yet. The client also runs on engines that lack them. */
const { rawJSON, isRawJSON } = JSON as {
  rawJSON?: (text: string) => ExactNumber;
  isRawJSON?: (value: unknown) => boolean;
};

export function isExactNumber(value: unknown): value is ExactNumber {
  return isRawJSON?.(value) === true;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return (
    typeof value === 'object' && value !== null && !Array.isArray(value) && !isExactNumber(value)
  );
}

/** One text for all spellings of a decimal number: `1.50` and `+15e-1` give `15e-1`. */
export function decimalValue(text: string): string | undefined {
  const [, sign, whole = '', fraction = '', exponent = '0'] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
  const digits = whole + fraction;
  if (!digits) return undefined;
  const start = digits.search(/[1-9]/);
  if (start < 0) return '0';
  let end = digits.length;
  while (digits[end - 1] === '0') end -= 1;
  const power = Number(exponent) + whole.length - end;
  if (!Number.isSafeInteger(power)) return text;
  return `${sign === '-' ? '-' : ''}${digits.slice(start, end)}e${power}`;
}

function doubleChanges(source: string): boolean {
  const written = String(Number(source));
  if (written === source) return false;
  // From 22 digits on a double is written with an exponent, which a reader of integers refuses.
  return /^-?\d{22,}$/.test(source) || decimalValue(written) !== decimalValue(source);
}

/** The value of a JSON number: a plain one, unless that would change it. */
export function readNumber(source: string): number | ExactNumber {
  if (!doubleChanges(source)) return Number(source);
  if (rawJSON) return rawJSON(source);
  throw new RangeError('A number has more digits than this browser or Node can keep. Update it.');
}

function endOfString(text: string, start: number): number {
  for (let at = start; (at = text.indexOf('"', at + 1)) > 0;) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === 0x5c) backslashes += 1;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

/** The first number in valid JSON that a double would change. */
function changingNumber(text: string): string | undefined {
  for (let at = 0; at < text.length; at++) {
    let code = text.charCodeAt(at);
    if (code === 0x22) at = endOfString(text, at);
    else if (code >= 0x30 && code <= 0x39) {
      const start = at;
      let exponent = false;
      // Only a comma, a closing bracket or white space can follow a number.
      while ((code = text.charCodeAt(++at)) > 0x20 && code !== 0x2c && (code | 0x20) !== 0x7d) {
        exponent ||= code > 0x39;
      }
      // A double keeps any 15 digits.
      const suspect = exponent || at - start > 15;
      if (suspect && doubleChanges(text.slice(start, at))) return text.slice(start, at);
    }
  }
  return undefined;
}

/** `JSON.parse`, but a number that a double would change is read as an `ExactNumber`. */
export function readJson(text: string): unknown {
  const parsed: unknown = JSON.parse(text);
  // A reviver is several times slower, so only text that needs one gets one.
  const changing = changingNumber(text);
  if (!changing) return parsed;
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' ? readNumber(context?.source ?? changing) : value,
  );
}

/** JSON with object keys in order, so that equal values give equal text and equal hashes. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    isJsonObject(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}
