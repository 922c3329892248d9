import { isJsonObject, plainText } from '#contracts';
import type { Comparator } from './values.ts';
import { asText, compare, isMember, isScalar, lookUp, not, truthiness } from './values.ts';

interface TemplateFunction {
  arity: [least: number, most: number];
  apply(args: unknown[]): unknown;
}

/** A function that gives unknown for any unknown argument. */
function strict(arity: [number, number], apply: (...args: unknown[]) => unknown): TemplateFunction {
  return { arity, apply: (args) => (args.includes(undefined) ? undefined : apply(...args)) };
}

function onText(count: number, apply: (...args: string[]) => unknown): TemplateFunction {
  return {
    arity: [count, count],
    apply(args) {
      const texts = args.map(asText);
      return texts.every((text) => text !== undefined) ? apply(...texts) : undefined;
    },
  };
}

/** `and` and `or` give the argument that settles them, as in Go, or else the last one. */
function firstThatIs(settling: boolean, args: unknown[]): unknown {
  const settled = args.find((arg) => truthiness(arg) === settling);
  return settled ?? (args.includes(undefined) ? undefined : args.at(-1));
}

/** Bounds the functions that lengthen text, which piped into each other would double it each time. */
export const maxMadeLength = 256 * 1024;

const bounded = (text: string) => (text.length > maxMadeLength ? undefined : text);

function join(separator: unknown, list: unknown): string | undefined {
  const between = asText(separator) ?? '';
  const texts = [list].flat().map(asText);
  const length = texts.reduce((sum, text) => sum + (text?.length ?? Infinity) + between.length, 0);
  return length > maxMadeLength ? undefined : texts.join(between);
}

/** The functions that compare their arguments with each other. */
export const comparingFunctions = new Set([
  'eq',
  'ne',
  'has',
  'contains',
  'hasPrefix',
  'hasSuffix',
]);

const comparison = (operator: Comparator) => strict([2, 2], (a, b) => compare(operator, a, b));

/** Names and argument order are those of Go's templates and Sprig: a piped value comes last. */
export const templateFunctions = new Map<string, TemplateFunction>(
  Object.entries<TemplateFunction>({
    not: { arity: [1, 1], apply: ([value]) => not(truthiness(value)) },
    and: { arity: [2, Infinity], apply: (args) => firstThatIs(false, args) },
    or: { arity: [2, Infinity], apply: (args) => firstThatIs(true, args) },
    eq: { arity: [2, Infinity], apply: ([value, ...others]) => isMember(value, others) },
    ne: comparison('ne'),
    lt: comparison('lt'),
    le: comparison('le'),
    gt: comparison('gt'),
    ge: comparison('ge'),
    has: strict([2, 2], isMember),
    hasKey: strict([2, 2], (object, key) =>
      isJsonObject(object) ? lookUp(object, [plainText(key)]) !== undefined : undefined,
    ),
    index: strict([2, Infinity], (value, ...keys) => lookUp(value, keys.map(plainText))),
    list: strict([0, Infinity], (...items) => (items.every(isScalar) ? items : undefined)),
    len: strict([1, 1], (value) => lookUp(Object(value), ['length'])),
    join: strict([2, 2], join),
    toJson: strict([1, 1], (value) => bounded(JSON.stringify(value))),
    lower: onText(1, (text) => text.toLowerCase()),
    upper: onText(1, (text) => text.toUpperCase()),
    trim: onText(1, (text) => text.trim()),
    b64enc: onText(1, (text) => bounded(Buffer.from(text).toString('base64'))),
    contains: onText(2, (part, text) => text.includes(part)),
    hasPrefix: onText(2, (prefix, text) => text.startsWith(prefix)),
    hasSuffix: onText(2, (suffix, text) => text.endsWith(suffix)),
  }),
);
