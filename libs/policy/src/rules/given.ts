import type { ArgumentCondition, ArgumentOperator } from '#contracts';
import { isJsonObject, rounded } from '#contracts';
import type { Truth } from '../language/values.ts';
import { lookUp, not, orderOf, some } from '../language/values.ts';
import { globPattern, matchesPattern } from '../language/wildcards.ts';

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

/** A mail address's quotes, comment or +tag; the plus that forces a git push; a host's last dot. */
const ornaments = /"|\([^()]*\)|\+[^\s@+]*(?=@)|(?<!\w)\+|\.(?![\w.])/g;

/** The text as it stands, and without what a server may ignore in it. */
function readingsOf(text: string): string[] {
  const folded = fold(text).trim();
  return [...new Set([folded, folded.replace(ornaments, '')])];
}

type Comparison = (given: unknown, wanted: unknown) => Truth;

const ordered =
  (holds: (order: number) => boolean): Comparison =>
  (given, wanted) => {
    const order = orderOf(given, wanted);
    return order === undefined ? undefined : holds(order);
  };

const equals = ordered((order) => order === 0);

const fits: Comparison = (given, glob) =>
  typeof given === 'string' && typeof glob === 'string' && given.length <= maxTextLength
    ? matchesPattern(globPattern(glob), given)
    : undefined;

/** What makes a list, or another path, of a text. A wildcard that grants covers none of them. */
const breaks = [/[\s\p{Cc}]/u, /,/, /;/, /[<>]/, /\|/, /\.\./];

/** A URL up to the end of its host and port. */
const siteOf = (url: string): string => /^[^/?#\\]*\/\/[^/?#\\]*/.exec(url)?.[0] ?? '';

/** Whether no wildcard of a glob that fits takes in a second value, address or host. */
function fitsAsOne(text: string, glob: string): Truth {
  if (breaks.some((mark) => mark.test(text) && !mark.test(glob))) return false;
  if (glob.includes('@') && text.split('@').length > glob.split('@').length) return false;
  const site = /^[^/]*\/\/[^/]+/.exec(glob)?.[0];
  return site === undefined || fits(siteOf(text), site);
}

const comparisons: Record<Exclude<ArgumentOperator, '$ne'>, Comparison> = {
  $gt: ordered((order) => order > 0),
  $gte: ordered((order) => order >= 0),
  $lt: ordered((order) => order < 0),
  $lte: ordered((order) => order <= 0),
  $glob: (given, glob) => fits(given, glob) && fitsAsOne(`${given}`, `${glob}`),
};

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

  /** Whether the condition holds beyond doubt, as a rule that grants needs. */
  meets({ path, operator, values }: ArgumentCondition): Truth {
    if (operator === '$ne') return not(this.mayMeet({ path, values }));
    const given = lookUp(this.value, path);
    const compare = operator ? comparisons[operator] : equals;
    return some(values, (wanted) => compare(given, wanted));
  }

  /** Whether it could hold as some server reads the arguments, which is enough to restrict. */
  mayMeet({ path, operator, values }: ArgumentCondition): Truth {
    return this.inSomeSpelling(path, (given) =>
      operator === '$ne'
        ? not(given.meets({ path: [], values }))
        : some(values, (wanted) => given.resembles(wanted, operator)),
    );
  }

  private inSomeSpelling([name, ...rest]: string[], test: (given: Given) => Truth): Truth {
    const { value } = this;
    if (name === undefined) {
      if (value === undefined || Array.isArray(value) || isJsonObject(value)) return undefined;
      return test(this);
    }
    this.names ??= Map.groupBy(isJsonObject(value) ? Object.keys(value) : [], foldName);
    // The rule's own spelling is always tried: a server may ignore the others, and use its default.
    const spellings = [name, ...(this.names.get(foldName(name)) ?? []).filter((n) => n !== name)];
    return some(spellings, (spelling) => this.member(spelling).inSomeSpelling(rest, test));
  }

  private member(name: string): Given {
    this.members ??= new Map();
    if (!this.members.has(name)) this.members.set(name, new Given(lookUp(this.value, [name])));
    return this.members.get(name)!;
  }

  private resembles(wanted: unknown, operator?: keyof typeof comparisons): Truth {
    const { value } = this;
    const compare = operator ? comparisons[operator] : equals;
    if (typeof wanted !== 'string' || typeof value !== 'string') {
      // A server that reads doubles takes 100.00000000000000001 for 100.
      const readings = typeof wanted === 'number' ? [value, rounded(value)] : [value];
      return some(readings, (reading) => compare(reading, wanted));
    }
    if (value.length > maxTextLength) return undefined;
    if (operator === '$glob') return this.holdsMatch(wanted);
    if (operator) return compare(value, wanted);
    const words = (this.words ??= new Set(readingsOf(value).flatMap(wordsOf)));
    return wordsOf(wanted).every((word) => words.has(word));
  }

  /** Whether a glob fits the text, an item of it as a list, or the end of either as a path. */
  private holdsMatch(glob: string): Truth {
    const items = readingsOf(this.value as string).flatMap((text) => [
      text,
      ...text.split(/[\s\p{Cc},;|"'<>()[\]{}]+/u),
    ]);
    return some([fold(glob), `*/${fold(glob)}`], (form) => some(items, (item) => fits(item, form)));
  }
}
