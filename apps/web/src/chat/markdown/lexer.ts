import { Marked, type Token, Tokenizer, type TokenizerExtension } from 'marked';

export interface MathsToken {
  type: 'maths';
  raw: string;
  tex: string;
  display: boolean;
}

/** Stays within a paragraph, so that a delimiter which is never closed swallows little. */
const body = String.raw`((?:[^\\\x60\n]|\\[^\x60]|\n(?! *\n)){1,4000}?)`;
const displayed = String.raw`[$]{2}${body}[$]{2}|\\\[${body}\\\]`;
/** Pandoc's rule for one dollar sign, which prices and shell variables do not meet. */
const dollars = String.raw`\$(?![\s$])((?:[^\\$\x60\n]|\\.){1,400}?)(?<!\s)\$(?![\w$])`;
const inlineMaths = String.raw`${displayed}|\\\(${body}\\\)|${dollars}`;

const blockAtStart = new RegExp(String.raw`^ {0,3}(?:${displayed}) *(?:\n|$)`);
const inlineAtStart = new RegExp(`^(?:${inlineMaths})`);
const anyInline = new RegExp(inlineMaths, 'g');

function mathsToken(match: RegExpExecArray): MathsToken {
  const [raw, twoDollars, brackets, parentheses, oneDollar] = match;
  const display = twoDollars ?? brackets;
  return { type: 'maths', raw, tex: (display ?? parentheses ?? oneDollar)!, display: !!display };
}

/** Within a line, `\[1\]` is a pair of brackets, and `$5 or 6$` is a sentence. */
function isProse({ raw, tex }: MathsToken, before = ''): boolean {
  if (raw.startsWith('\\[')) return !/[\\=^_+*<>]/.test(tex);
  if (!/^\$[^$]/.test(raw)) return false;
  return /\w$/.test(before) || (!tex.includes('\\') && /(?:^|\s)\p{L}{2,}\s/u.test(tex));
}

const maths: TokenizerExtension[] = [
  {
    name: 'maths',
    level: 'block',
    start: (source) => /\n {0,3}(?:\$\$|\\\[) *\n/.exec(source)?.index,
    tokenizer(source) {
      const match = blockAtStart.exec(source);
      // The match can run from one formula's start to a second one's end.
      if (match && inlineAtStart.exec(match[0].trim())?.[0] === match[0].trim())
        return mathsToken(match);
      return undefined;
    },
  },
  {
    name: 'maths',
    level: 'inline',
    start: (source) => /\$|\\[([]/.exec(source)?.index,
    tokenizer(source, before) {
      const match = inlineAtStart.exec(source);
      const token = match && mathsToken(match);
      return token && !isProse(token, before.at(-1)?.raw) ? token : undefined;
    },
  },
];

/** Emphasis looks for its end in `masked`, whose end lines up with `source`. A formula holds none. */
function maskMaths(source: string, masked: string): string {
  let tail = masked.slice(-source.length);
  for (const match of source.matchAll(anyInline)) {
    if (isProse(mathsToken(match))) continue;
    const { index, 0: raw } = match;
    tail = `${tail.slice(0, index)}[${'a'.repeat(raw.length - 2)}]${tail.slice(index + raw.length)}`;
  }
  return tail;
}

/** Markdown as models write it: with maths, and without the rules that make text disappear. */
const markdown = new Marked({
  breaks: true,
  extensions: maths,
  tokenizer: {
    emStrong(source, masked, previous) {
      if (!/^[*_]/.test(source)) return undefined;
      return Tokenizer.prototype.emStrong.call(this, source, maskMaths(source, masked), previous);
    },
    // A line such as "[1]: https://…" is a source for the reader.
    def: () => undefined,
    // A lone "=" or "-" is a line of a sum, and no heading's underline.
    // Giving `false` leaves it to the usual rule.
    lheading(source) {
      const [heading] = this.rules.block.lheading.exec(source) ?? [''];
      return /[=-]{3}\s*$/.test(heading) ? false : undefined;
    },
  },
});

export function lex(text: string): Token[] {
  return markdown.lexer(text);
}
