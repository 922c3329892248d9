import { isExactNumber, isNumber, readJson, rounded } from '#contracts';

/** A server's text, made fit for a database column and for a model's API. Anything else is absent. */
export function cleanText(value: unknown, maxLength = Infinity): string | undefined {
  if (typeof value !== 'string') return undefined;
  const cut = value.length > maxLength ? `${value.slice(0, maxLength - 1)}…` : value;
  return cut.replaceAll('\0', '').toWellFormed().trim() || undefined;
}

/** Some servers quote their booleans. */
export function flag(value: unknown): boolean | undefined {
  if (value === true || value === 'true') return true;
  return value === false || value === 'false' ? false : undefined;
}

/** A number, quoted or not. `Number` alone throws on some objects. */
export function numeric(value: unknown): number {
  return isNumber(value) || typeof value === 'string' ? Number(rounded(value)) : NaN;
}

/** `JSON.parse` takes values that are nested too deep for `JSON.stringify` to write again. */
export function nestedDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null || isExactNumber(value)) return false;
  return depth === 0 || Object.values(value).some((item) => nestedDeeperThan(item, depth - 1));
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

export function parseJson(text: string): unknown {
  try {
    return readJson(text);
  } catch {
    return undefined;
  }
}
