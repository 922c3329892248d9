import { GangwayError, isJsonObject, plainText } from '#contracts';
import type { Writing } from '../plan/plan.ts';

type Escape = (text: string) => string;
/** A name as it is, and a value that is escaped already. */
export type Pair = [name: string, escaped: string];

const maxDepth = 32;
const delimiters: Record<string, string> = {
  spaceDelimited: ' ',
  pipeDelimited: '|',
  tabDelimited: '\t',
};

export function badArgument(key: string, problem: string): GangwayError {
  return new GangwayError('invalid_request', `The call was not made: ${key} ${problem}.`);
}

export function percentEncode(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

export function textOf(value: unknown): string {
  return isJsonObject(value) || Array.isArray(value) ? JSON.stringify(value) : plainText(value);
}

function entriesOf(value: object): [string, unknown][] {
  return Object.entries(value).filter(([, item]) => item != null);
}

/** A list's items, or an object's names and values in turn. */
function itemsOf(value: unknown): unknown[] {
  if (isJsonObject(value)) return entriesOf(value).flat();
  return Array.isArray(value) ? value.filter((item) => item != null) : [value];
}

function joined(value: unknown, style: string, escape: Escape): string {
  const delimiter = delimiters[style];
  return itemsOf(value)
    .map((item) => escape(textOf(item)))
    .join(delimiter ? escape(delimiter) : ',');
}

/** `items[0][price]=5`, as Rails, PHP and Stripe read it. In a form, null is an empty value. */
function bracketed(name: string, value: unknown, escape: Escape, depth = 0): Pair[] {
  if (!isJsonObject(value) && !Array.isArray(value)) return [[name, escape(textOf(value ?? ''))]];
  if (depth === maxDepth) throw badArgument(name.split('[', 1)[0]!, 'is nested too deep');
  return Object.entries(value).flatMap(([key, item]) =>
    bracketed(`${name}[${key}]`, item, escape, depth + 1),
  );
}

/** A value as the pairs of a query, a cookie or a form. */
export function pairsOf(
  name: string,
  value: unknown,
  { style, explode }: Writing,
  escape: Escape = percentEncode,
): Pair[] {
  if (style === 'json') return [[name, escape(JSON.stringify(value))]];
  if (style === 'deepObject') return bracketed(name, value, escape);
  if (Array.isArray(value) && value.length === 0) return [];
  if (!explode) return [[name, joined(value, style, escape)]];
  if (isJsonObject(value)) {
    return entriesOf(value).flatMap(([key, item]) =>
      itemsOf(isJsonObject(item) ? [item] : item).map((one): Pair => [key, escape(textOf(one))]),
    );
  }
  return itemsOf(value).map((item) => [name, escape(textOf(item))]);
}

export function queryOf(pairs: Pair[], separator = '&'): string {
  return pairs.map(([name, escaped]) => `${percentEncode(name)}=${escaped}`).join(separator);
}

/** A value as one piece of text, for a path or a header. */
export function inlineOf(name: string, value: unknown, writing: Writing, escape: Escape): string {
  const { style, explode } = writing;
  if (style === 'json') return escape(JSON.stringify(value));
  if (style === 'matrix') return `;${queryOf(pairsOf(name, value, writing, escape), ';')}`;
  const mark = style === 'label' ? '.' : '';
  if (!explode) return mark + joined(value, style, escape);
  const items = isJsonObject(value)
    ? entriesOf(value).map(([key, item]) => `${escape(key)}=${escape(textOf(item))}`)
    : itemsOf(value).map((item) => escape(textOf(item)));
  return mark + items.join(mark || ',');
}
