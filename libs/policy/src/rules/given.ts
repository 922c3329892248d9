import type { ArgumentCondition } from '#contracts';
import { isJsonObject, rounded } from '#contracts';
import type { Truth } from '../language/values.ts';
import { lookUp, orderOf, some } from '../language/values.ts';

type Values = ArgumentCondition['values'];

/** Longer text is not searched, and so is unknown. */
const maxTextLength = 64 * 1024;

/** Lower case comes twice because some letters, such as `ſ`, reach ASCII only by way of upper case. */
function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replaceAll('i\u0307', 'i')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '');
}

/** Servers that are built on protocol buffers take `base_branch` and `baseBranch` alike. */
const foldName = (name: string): string => fold(name).replace(/[\s_-]/g, '');

/** Text with no word, such as `/`, counts as one empty word. */
function wordsOf(text: string): string[] {
  return fold(text).match(/[^\s\p{Cc},;:|/\\#"'<>()[\]{}]+/gu) ?? [''];
}

function equals(wanted: unknown, given: unknown): Truth {
  const order = orderOf(wanted, given);
  return order === undefined ? undefined : order === 0;
}

/**
 * A call's arguments, or a value among them, for one decision. Each test is unknown for a value
 * that is absent or of another type, a list included.
 */
export class Given {
  private readonly value: unknown;
  private names?: Map<string, string[]>;
  private members?: Map<string, Given>;
  private words?: Set<string>;

  constructor(value: unknown) {
    this.value = value;
  }

  /** Whether the value at a path is exactly one of these. */
  is(path: string[], values: Values): Truth {
    const given = lookUp(this.value, path);
    return some(values, (wanted) => equals(wanted, given));
  }

  /** Whether some server could take the value at a path for one of these. */
  mayBe([name, ...rest]: string[], values: Values): Truth {
    const { value } = this;
    if (name === undefined) {
      if (value === undefined || Array.isArray(value) || isJsonObject(value)) return undefined;
      return some(values, (wanted) => this.resembles(wanted));
    }
    this.names ??= Map.groupBy(isJsonObject(value) ? Object.keys(value) : [], foldName);
    // The rule's own spelling is always tried: a server may ignore the others, and use its default.
    const spellings = [name, ...(this.names.get(foldName(name)) ?? []).filter((n) => n !== name)];
    return some(spellings, (spelling) => this.member(spelling).mayBe(rest, values));
  }

  private member(name: string): Given {
    this.members ??= new Map();
    if (!this.members.has(name)) this.members.set(name, new Given(lookUp(this.value, [name])));
    return this.members.get(name)!;
  }

  private resembles(wanted: Values[number]): Truth {
    const { value } = this;
    // A server that reads doubles takes 100.00000000000000001 for 100.
    if (typeof wanted === 'number') return equals(wanted, rounded(value));
    if (typeof wanted !== 'string' || typeof value !== 'string') return equals(wanted, value);
    if (value.length > maxTextLength) return undefined;
    const words = (this.words ??= new Set(wordsOf(value)));
    return wordsOf(wanted).every((word) => words.has(word));
  }
}
