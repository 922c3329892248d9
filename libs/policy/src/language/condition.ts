import { plainText } from '#contracts';
import { possibleBodies, sequencesOf } from './branches.ts';
import { memoize } from './memoize.ts';
import type { Expression, Piece, Term, TextPart } from './syntax.ts';
import { parseExpression, parseTemplate, slotMark, SyntaxFault } from './syntax.ts';
import type { Reading, Scope } from './terms.ts';
import { evaluateTerm, isAddress } from './terms.ts';
import type { Truth } from './values.ts';
import { asBoolean, asText, compare, every, isMember, lowerCased, not, some } from './values.ts';
import { likePattern, literalPattern, matchesPattern } from './wildcards.ts';

/** An expression, with the action that fills each of its slots. */
interface Formula {
  expression: Expression;
  slots: Map<number, Term>;
}

/** The input of the expression parser: the author's own text, with a mark for each action. */
export function skeletonOf(pieces: Piece[]): { text: string; slots: Map<number, Term> } {
  const slots = new Map<number, Term>();
  let text = '';
  for (const piece of pieces) {
    if (piece.type === 'action') slots.set(text.length, piece.value);
    text += piece.type === 'action' ? slotMark : piece.text;
  }
  return { text, slots };
}

const expressionOf = memoize(parseExpression);

function formulaOf(pieces: Piece[]): Formula | undefined {
  const { text, slots } = skeletonOf(pieces);
  try {
    return { expression: expressionOf(text), slots };
  } catch (error) {
    // Saving tries every branch, but not every combination of branches.
    if (error instanceof SyntaxFault) return undefined;
    throw error;
  }
}

/** Parses a condition once, for many readings. */
export const compileCondition = memoize((text): ((reading: Reading) => Truth) => {
  const template = parseTemplate(text);
  if (template.every((node) => node.type !== 'if')) {
    const formula = formulaOf(template);
    return (reading) => truthOf(formula, reading);
  }
  return (reading) => {
    // An `if` whose test is unknown leaves the condition known only if every way through agrees.
    const sequences = sequencesOf(template, (choice) => possibleBodies(choice, reading)) ?? [];
    const [first, ...others] = sequences.map((pieces) => truthOf(formulaOf(pieces), reading));
    return others.every((truth) => truth === first) ? first : undefined;
  };
});

/** True, false, or `undefined` for unknown. */
export function evaluateCondition(text: string, scope: Scope): Truth {
  return compileCondition(text)({ scope, missing: [] });
}

function truthOf(formula: Formula | undefined, reading: Reading): Truth {
  return formula && asBoolean(evaluate(formula.expression, formula.slots, reading));
}

function evaluate(node: Expression, slots: Formula['slots'], reading: Reading): unknown {
  const value = (operand: Expression) => evaluate(operand, slots, reading);
  const partText = (part: TextPart) =>
    typeof part === 'string' ? part : asText(evaluateTerm(slots.get(part)!, reading));

  switch (node.type) {
    case 'literal':
      return node.value;
    case 'slot':
      return evaluateTerm(slots.get(node.slot)!, reading);
    case 'text': {
      if (node.parts.length === 1) return partText(node.parts[0]!);
      const texts = node.parts.map(partText);
      return texts.includes(undefined) ? undefined : texts.join('');
    }
    case 'not':
      return not(asBoolean(value(node.operand)));
    case 'and':
      return every(node.operands, (operand) => asBoolean(value(operand)));
    case 'or':
      return some(node.operands, (operand) => asBoolean(value(operand)));
    case 'compare': {
      const [left, right] = [value(node.left), value(node.right)];
      return holdsAddress(node.left, slots) || holdsAddress(node.right, slots)
        ? compare(node.operator, lowerCased(left), lowerCased(right))
        : compare(node.operator, left, right);
    }
    case 'in': {
      const left = value(node.left);
      const leftIsAddress = holdsAddress(node.left, slots);
      return some(node.list, (item) => {
        const list = joinedList(item, slots);
        const members = [list ? evaluateTerm(list, reading) : value(item)].flat();
        return leftIsAddress || holdsAddress(item, slots)
          ? isMember(lowerCased(left), lowerCased(members))
          : isMember(left, members);
      });
    }
    case 'like': {
      const ignoreCase =
        node.ignoreCase ||
        holdsAddress(node.left, slots) ||
        holdsAddress({ type: 'text', parts: node.pattern }, slots);
      const fold = (text: string) => (ignoreCase ? text.toLowerCase() : text);
      const subject = asText(value(node.left));
      const texts = node.pattern.map(partText);
      if (subject === undefined || !texts.every((text) => text !== undefined)) return undefined;
      // Only the author's text holds wildcards: a `%` in an attribute is a percent sign.
      const pattern = texts.flatMap((text, index) =>
        (typeof node.pattern[index] === 'string' ? likePattern : literalPattern)(fold(text)),
      );
      return matchesPattern(pattern, fold(subject));
    }
  }
}

/** Whether an operand reads the user's address or domain, and nothing whose case counts. */
function holdsAddress(node: Expression, slots: Formula['slots']): boolean {
  const terms = termsOf(node, slots);
  return terms.length > 0 && terms.every(isAddress);
}

/** The actions that an operand is made of. */
export function termsOf(node: Expression, slots: Formula['slots']): Term[] {
  const parts = node.type === 'text' ? node.parts : node.type === 'slot' ? [node.slot] : [];
  return parts.filter((part) => typeof part === 'number').map((part) => slots.get(part)!);
}

/** The list in `'{{ list | join "', '" }}'`, which inside `IN (...)` stands for its members. */
export function joinedList(item: Expression, slots: Formula['slots']): Term | undefined {
  if (item.type !== 'text' || item.parts.length !== 1) return undefined;
  const [part] = item.parts;
  const term = typeof part === 'number' ? slots.get(part) : undefined;
  if (term?.type !== 'call' || term.name !== 'join') return undefined;
  const [separator, list] = term.args;
  return separator?.type === 'literal' && /^'\s*,\s*'$/.test(plainText(separator.value))
    ? list
    : undefined;
}
