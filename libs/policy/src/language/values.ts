import type { ExactNumber } from '#contracts';
import { compareNumbers, isExactNumber, isNumber, plainText, readNumber } from '#contracts';

export type Scalar = string | number | ExactNumber | boolean;

/** SQL's three values. Throughout the language `undefined` is unknown, as NULL is in SQL. */
export type Truth = boolean | undefined;

export type Comparator = 'eq' | 'ne' | 'lt' | 'le' | 'gt' | 'ge';

export function isScalar(value: unknown): value is Scalar {
  return typeof value === 'string' || isNumber(value) || typeof value === 'boolean';
}

export function not(value: Truth): Truth {
  return value === undefined ? undefined : !value;
}

export function some<T>(items: readonly T[], test: (item: T) => Truth): Truth {
  let result: Truth = false;
  for (const item of items) {
    const value = test(item);
    if (value) return true;
    if (value === undefined) result = undefined;
  }
  return result;
}

export function every<T>(items: readonly T[], test: (item: T) => Truth): Truth {
  return not(some(items, (item) => not(test(item))));
}

/** Variables and many hosts' attributes are text, so `true` and `false` count when spelled out. */
export function asBoolean(value: unknown): Truth {
  if (typeof value === 'boolean') return value;
  if (typeof value !== 'string') return undefined;
  const word = value.toLowerCase();
  return word === 'true' ? true : word === 'false' ? false : undefined;
}

/** What `if`, `and`, `or` and `not` make of a value: empty and zero are false, as in Go. */
export function truthiness(value: unknown): Truth {
  if (value === undefined) return undefined;
  if (isExactNumber(value)) return true;
  if (typeof value === 'object' && value) return Object.keys(value).length > 0;
  return asBoolean(value) ?? Boolean(value);
}

export function asText(value: unknown): string | undefined {
  return isScalar(value) ? plainText(value) : undefined;
}

/** Text, or a list's texts, in lower case. */
export function lowerCased(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(lowerCased);
  return typeof value === 'string' ? value.toLowerCase() : value;
}

/** Text is read as the other side's type. Values that cannot be compared give unknown. */
export function compare(operator: Comparator, left: unknown, right: unknown): Truth {
  const order = orderOf(readAs(left, right), readAs(right, left));
  if (order === undefined) return undefined;
  switch (operator) {
    case 'eq':
      return order === 0;
    case 'ne':
      return order !== 0;
    case 'lt':
      return order < 0;
    case 'le':
      return order <= 0;
    case 'gt':
      return order > 0;
    case 'ge':
      return order >= 0;
  }
}

/** Negative, zero or positive for two scalars of one type, and otherwise unknown. */
export function orderOf(a: unknown, b: unknown): number | undefined {
  if (isNumber(a) && isNumber(b)) return compareNumbers(a, b);
  if (!isScalar(a) || !isScalar(b) || typeof a !== typeof b) return undefined;
  return a < b ? -1 : Number(a > b);
}

function readAs(value: unknown, other: unknown): unknown {
  if (typeof value !== 'string') return value;
  if (typeof other === 'boolean') return asBoolean(value);
  return isNumber(other) && /^-?\d+(\.\d+)?$/.test(value) ? readNumber(value) : value;
}

export function isMember(value: unknown, list: unknown): Truth {
  if (value === undefined || !Array.isArray(list)) return undefined;
  return some(list, (item) => compare('eq', value, item));
}

/** Follows own keys only, so that `.user.constructor` is as missing as any other name. */
export function lookUp(root: unknown, path: readonly string[]): unknown {
  let value = root;
  for (const key of path) {
    if (value == null || isScalar(value) || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value ?? undefined;
}
