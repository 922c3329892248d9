import { allBodies } from './branches.ts';
import type { Template, Term } from './syntax.ts';
import { parseTemplate } from './syntax.ts';

/** Text that the author typed, and where it lies in the template. */
export interface Literal {
  text: string;
  start: number;
  end: number;
  /** Whether it is a string inside `{{ }}`, whose range takes in its quotes. */
  quoted: boolean;
}

/** Their strings name something, and are not part of the result. */
const lookups = new Set(['env', 'sealed', 'index', 'hasKey', 'has']);

/** What a valid template may copy from its own text into its result, in order. */
export function templateLiterals(text: string): Literal[] {
  return literalsIn(parseTemplate(text)).sort((a, b) => a.start - b.start);
}

function literalsIn(template: Template): Literal[] {
  return template.flatMap((node) => {
    if (node.type === 'if') return allBodies(node).flatMap(literalsIn);
    if (node.type === 'action') return stringsIn(node.value);
    const { text, offset: start } = node;
    return { text, start, end: start + text.length, quoted: false };
  });
}

function stringsIn(term: Term): Literal[] {
  if (term.type === 'call') return lookups.has(term.name) ? [] : term.args.flatMap(stringsIn);
  if (term.type !== 'literal' || typeof term.value !== 'string') return [];
  return [{ text: term.value, start: term.offset, end: term.end, quoted: true }];
}
