import type { Ajv, ErrorObject, SchemaValidateFunction } from 'ajv';
import {
  canonicalJson,
  compareNumbers,
  type ExactNumber,
  isExactNumber,
  isJsonObject,
  isNumber,
  type JsonObject,
  plainText,
  readJson,
  rounded,
} from '#contracts';

/*
 * Ajv knows only doubles, so it is given rounded copies of the schema and the input. The keywords
 * whose answer rounding could change are replaced by ones that look at the originals.
 */

type Numeric = number | ExactNumber;
type Fault = Pick<ErrorObject, 'message'> & { params?: JsonObject };

const originals = new WeakMap<object, JsonObject>();

export function holdsExactNumber(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return isExactNumber(value) || Object.values(value).some(holdsExactNumber);
}

export function roundedCopy<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || isExactNumber(value)) {
    return rounded(value) as Value;
  }
  const copy = Array.isArray(value)
    ? value.map(roundedCopy)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, roundedCopy(item)]));
  originals.set(copy, value as JsonObject);
  return copy as Value;
}

function same(a: unknown, b: unknown): boolean {
  if (isNumber(a) && isNumber(b)) return compareNumbers(a, b) === 0;
  if (!(Array.isArray(a) && Array.isArray(b)) && !(isJsonObject(a) && isJsonObject(b))) {
    return a === b;
  }
  const entries = Object.entries(a);
  return (
    entries.length === Object.keys(b).length &&
    entries.every(([key, item]) => Object.hasOwn(b, key) && same(item, (b as JsonObject)[key]))
  );
}

function isMultiple(value: Numeric, of: Numeric): boolean {
  const [a, b] = [plainText(value), plainText(of)];
  const integers = [a, b].every((digits) => /^-?\d+$/.test(digits));
  return integers ? BigInt(a) % BigInt(b) === 0n : Number.isInteger(Number(a) / Number(b));
}

const limit =
  (sign: string, fits: (order: number) => boolean) => (bound: Numeric, value: Numeric) =>
    !fits(compareNumbers(value, bound)) && { message: `must be ${sign} ${plainText(bound)}` };

export function useExactKeywords(ajv: Ajv): void {
  const replace = <Wanted, Value>(
    keyword: string,
    type: 'number' | 'array' | undefined,
    faultOf: (wanted: Wanted, value: Value) => Fault | false,
  ): void => {
    const validate: SchemaValidateFunction = (_wanted, copy: unknown, schema, place) => {
      const wanted = originals.get(schema!)![keyword];
      const value =
        typeof copy === 'number'
          ? originals.get(place!.parentData)![place!.parentDataProperty]
          : (originals.get(copy as object) ?? copy);
      const fault = faultOf(wanted as Wanted, value as Value);
      validate.errors = fault ? [{ params: {}, ...fault }] : [];
      return !fault;
    };
    ajv.removeKeyword(keyword).addKeyword({ keyword, type, validate });
  };
  replace(
    'minimum',
    'number',
    limit('>=', (order) => order >= 0),
  );
  replace(
    'maximum',
    'number',
    limit('<=', (order) => order <= 0),
  );
  replace(
    'exclusiveMinimum',
    'number',
    limit('>', (order) => order > 0),
  );
  replace(
    'exclusiveMaximum',
    'number',
    limit('<', (order) => order < 0),
  );
  replace(
    'multipleOf',
    'number',
    (of: Numeric, value: Numeric) =>
      !isMultiple(value, of) && { message: `must be multiple of ${plainText(of)}` },
  );
  replace(
    'const',
    undefined,
    (wanted, value) => !same(wanted, value) && { message: 'must be equal to constant' },
  );
  replace(
    'enum',
    undefined,
    (allowedValues: unknown[], value) =>
      !allowedValues.some((wanted) => same(wanted, value)) && {
        message: 'must be equal to one of the allowed values',
        params: { allowedValues },
      },
  );
  replace(
    'uniqueItems',
    'array',
    (unique, items: unknown[]) =>
      unique === true &&
      new Set(items.map(canonicalJson)).size < items.length && {
        message: 'must NOT have duplicate items',
      },
  );

  // Ajv has put a rounded default into the copy. The original gets the exact one.
  const fill: SchemaValidateFunction = (_default, _copy, schema, place) => {
    const { parentData, parentDataProperty: key } = place!;
    const original = originals.get(parentData);
    if (original && !Object.hasOwn(original, key)) {
      original[key] = readJson(JSON.stringify(originals.get(schema!)!.default));
      parentData[key] = roundedCopy(original[key]);
    }
    return true;
  };
  ajv.removeKeyword('default');
  ajv.addKeyword({ keyword: 'default', before: '$ref', modifying: true, validate: fill });
}
