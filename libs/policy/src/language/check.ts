import { allBodies, sequencesOf } from './branches.ts';
import { joinedList, skeletonOf, termsOf } from './condition.ts';
import { templateFunctions } from './functions.ts';
import { nearestHint } from './nearest.ts';
import type { Expression, Piece, Template, Term } from './syntax.ts';
import { parseExpression, parseTemplate, SyntaxFault } from './syntax.ts';
import { pathOf } from './terms.ts';

export interface CheckOptions {
  /** What the text may read, such as `user` and `env`. */
  roots: readonly string[];
  maxDepth: number;
}

/** The first mistake in a template, if it has one. */
export function checkTemplate(text: string, options: CheckOptions): SyntaxFault | undefined {
  return faultOf(() => checkedTemplate(text, options));
}

/** The first mistake in a condition, in whichever branch it lies. */
export function checkCondition(
  text: string,
  options: CheckOptions & { maxBytes: number },
): SyntaxFault | undefined {
  if (Buffer.byteLength(text) > options.maxBytes) {
    return new SyntaxFault(`A condition may hold ${options.maxBytes} bytes. Shorten it.`, 0);
  }
  if (!text.trim()) return new SyntaxFault('The condition is empty. Write true or false.', 0);
  return faultOf(() => {
    const template = checkedTemplate(text, options);
    for (const pieces of sequencesOf(template, allBodies) ?? coveringSequences(template)) {
      const { text: skeleton, slots } = skeletonOf(pieces);
      if (!skeleton.trim()) {
        throw new SyntaxFault('A branch leaves nothing to decide by. Add {{ else }} false.', 0);
      }
      const fault = faultOf(() => parseExpression(skeleton, options.maxDepth));
      if (fault) {
        throw new SyntaxFault(fault.message, sourceOffset(pieces, fault.offset) ?? text.length);
      }
      checkMemberships(parseExpression(skeleton), slots);
    }
  });
}

/** The paths that a valid template or condition reads, such as `['env', 'TOKEN']`. */
export function templateReferences(text: string): string[][] {
  if (!text.includes('{{')) return [];
  return [...termsIn(parseTemplate(text))].map(pathOf).filter((path) => path !== undefined);
}

function faultOf(check: () => unknown): SyntaxFault | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (error instanceof SyntaxFault) return error;
    throw error;
  }
}

function checkedTemplate(text: string, { roots, maxDepth }: CheckOptions): Template {
  const template = parseTemplate(text, maxDepth);
  for (const term of termsIn(template)) {
    if (term.type === 'literal') continue;
    const root = pathOf(term)?.[0];
    if (root === undefined && term.type === 'call') checkCall(term);
    if (root !== undefined && !roots.includes(root)) {
      const known = roots.filter((name) => name !== 'sealed').map((name) => `.${name}`);
      throw new SyntaxFault(
        `.${root} cannot be read here. Use ${known.join(' or ')}.`,
        term.offset,
      );
    }
  }
  return template;
}

function checkCall({ name, args, offset }: Extract<Term, { type: 'call' }>): void {
  if (name === 'env' || name === 'sealed') {
    throw new SyntaxFault(`${name} takes one name in quotes, as in ${name} "NAME".`, offset);
  }
  const known = templateFunctions.get(name);
  if (!known) {
    const hint = nearestHint(name, ['env', ...templateFunctions.keys()]);
    throw new SyntaxFault(
      `There is no function "${name}".${hint} A field starts with a dot.`,
      offset,
    );
  }
  const [least, most] = known.arity;
  if (args.length < least || args.length > most) {
    const wanted = `${least === most ? '' : 'at least '}${least} argument${least > 1 ? 's' : ''}`;
    throw new SyntaxFault(`${name} takes ${wanted}, not ${args.length}.`, offset);
  }
  if (name === 'has' && args[1]?.type === 'literal') {
    throw new SyntaxFault('has takes the list last, as in has "sales" .user.groups.', offset);
  }
}

/** Any other `join` in a list makes one long text of all members, and `NOT IN` would always hold. */
function checkMemberships(node: Expression, slots: Map<number, Term>): void {
  for (const operand of operandsOf(node)) checkMemberships(operand, slots);
  if (node.type !== 'in') return;
  for (const item of node.list.filter((member) => !joinedList(member, slots))) {
    const terms = termsOf(item, slots).flatMap((term) => [...withArguments(term)]);
    const join = terms.find((term) => term.type === 'call' && term.name === 'join');
    if (join) {
      throw new SyntaxFault(
        'This join makes one text of the whole list. To test its members, write IN ({{ .user.groups }}).',
        join.offset,
      );
    }
  }
}

function operandsOf(node: Expression): Expression[] {
  if ('operands' in node) return node.operands;
  if ('operand' in node) return [node.operand];
  if ('right' in node) return [node.left, node.right];
  return 'left' in node ? [node.left] : [];
}

function* termsIn(template: Template): Generator<Term> {
  for (const node of template) {
    if (node.type === 'action') yield* withArguments(node.value);
    if (node.type !== 'if') continue;
    for (const { test } of node.branches) yield* withArguments(test);
    for (const body of allBodies(node)) yield* termsIn(body);
  }
}

function* withArguments(term: Term): Generator<Term> {
  yield term;
  if (term.type === 'call') for (const arg of term.args) yield* withArguments(arg);
}

/** Takes every branch at least once, for a template with too many combinations to try. */
function coveringSequences(template: Template): Piece[][] {
  const columns = template.map((node) =>
    node.type === 'if' ? allBodies(node).flatMap(coveringSequences) : [[node]],
  );
  const count = Math.max(1, ...columns.map((column) => column.length));
  return Array.from({ length: count }, (_, row) =>
    columns.flatMap((column) => column[row % column.length]!),
  );
}

function sourceOffset(pieces: Piece[], skeletonOffset: number): number | undefined {
  let rest = skeletonOffset;
  for (const piece of pieces) {
    const length = piece.type === 'text' ? piece.text.length : 1;
    if (rest < length) return piece.offset + rest;
    rest -= length;
  }
  return undefined;
}
