import { readNumber } from '#contracts';
import * as expressionParser from './expression.generated.ts';
import * as templateParser from './template.generated.ts';
import type { Comparator, Scalar } from './values.ts';

/** What stands between `{{` and `}}`. A pipeline is stored as nested calls. */
export type Term =
  | { type: 'literal'; value: Scalar; offset: number; end: number }
  | { type: 'field'; path: string[]; offset: number }
  | { type: 'call'; name: string; args: Term[]; offset: number };

export type Piece =
  { type: 'text'; text: string; offset: number } | { type: 'action'; value: Term; offset: number };

export interface Choice {
  type: 'if';
  branches: { test: Term; body: Template }[];
  otherwise: Template;
}

export type Template = (Piece | Choice)[];

/** Literal text, or the place of an action in the parsed input. */
export type TextPart = string | number;

export type Expression =
  | { type: 'literal'; value: Scalar }
  | { type: 'slot'; slot: number }
  | { type: 'text'; parts: TextPart[] }
  | { type: 'not'; operand: Expression }
  | { type: 'and' | 'or'; operands: Expression[] }
  | { type: 'compare'; operator: Comparator; left: Expression; right: Expression }
  | { type: 'in'; left: Expression; list: Expression[] }
  | { type: 'like'; left: Expression; pattern: TextPart[]; ignoreCase: boolean };

/** Stands for an action in the input of the expression parser. */
export const slotMark = '\0';

/** A mistake in a template or condition. `offset` counts characters from its start. */
export class SyntaxFault extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export function parseTemplate(text: string, maxDepth = Infinity): Template {
  if (text.includes(slotMark)) {
    throw new SyntaxFault('Remove the NUL character.', text.indexOf(slotMark));
  }
  return parseWith(templateParser.parse, text, maxDepth) as Template;
}

export function parseExpression(text: string, maxDepth = Infinity): Expression {
  return parseWith(expressionParser.parse, text, maxDepth) as Expression;
}

interface ParserError extends SyntaxError {
  expected: { description?: string; text?: string }[] | null;
  location: { start: { offset: number } };
}

/** For what other languages have, by the text at which parsing stopped. */
const remedies: [RegExp, string][] = [
  [/^(&&|\|\||!(?!=))/, 'Write AND, OR and NOT, outside {{ }}.'],
  [/^is\s+(not\s+)?null\b/i, 'To test for an attribute, write {{ hasKey .user "NAME" }}.'],
  [/^[‘’“”]/, 'This is a curly quote. Type a straight one.'],
];

function parseWith(
  parse: (text: string, options: object) => unknown,
  text: string,
  maxDepth: number,
): unknown {
  try {
    return parse(text, { maxDepth, readNumber });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const { expected, location, message } = error as ParserError;
    const { offset } = location.start;
    if (!expected) throw new SyntaxFault(message, offset);
    const wanted = new Set(expected.map((item) => item.description ?? item.text ?? 'the end'));
    wanted.delete('a space');
    const where = offset < text.length ? 'here' : 'before the end';
    const remedy = remedies.find(([start]) => start.test(text.slice(offset)))?.[1];
    throw new SyntaxFault(remedy ?? `Expected ${[...wanted].join(' or ')} ${where}.`, offset);
  }
}
