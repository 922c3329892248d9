import type { Token, Tokens } from 'marked';

// Markdown reads some ordinary text as markup, and drops its characters. These rules say when.

/** `2*3*4`, `src/*.ts`, `__init__` and `1~2 or 3~4` hold no emphasis. */
export function isMeantAsMarkup(
  { type, raw, text }: Tokens.Em | Tokens.Strong | Tokens.Del,
  before?: Token,
): boolean {
  if (type === 'del') return raw.startsWith('~~');
  if (raw.startsWith('__')) return !/^\w+$/.test(text);
  const followsOperand = before?.type === 'text' && /[A-Za-z0-9)\]/]$/.test(before.raw);
  return !followsOperand && !(type === 'em' && /^[./]/.test(text));
}

/** In `\\server` and `\d+\.\d+` the backslash is part of the text. */
export function escapedText({ raw, text }: Tokens.Escape): string {
  return '*_`$|#~[]<>'.includes(text) ? text : raw;
}

/** A table drops the cells for which it has no heading. */
export function hasExtraCells({ raw, header }: Tokens.Table): boolean {
  return raw.split('\n').some((line) => {
    const cells = line
      .replace(/\\./g, 'x')
      .trim()
      .replace(/^\||\|$/g, '');
    return cells.split('|').length > header.length;
  });
}

/** A list counts on from its first number, which suits "1. 1. 1." but not "2019. 2021.". */
export function numberOf({ raw }: Tokens.ListItem, { start }: Tokens.List): number | undefined {
  const written = Number.parseInt(raw);
  return Number.isNaN(written) || written === start ? undefined : written;
}

/** The lexer leaves `&amp;` and the like for an HTML parser, which is given nothing else. */
export function decodeEntities(text: string): string {
  return text.replace(/&#?\w+;/g, (entity) => {
    const decoded = new DOMParser().parseFromString(`<p>${entity}`, 'text/html').body.textContent;
    // HTML also decodes the start of a name that it does not know, as in "&notes;".
    return decoded.length > 1 && decoded.endsWith(';') ? entity : decoded;
  });
}
