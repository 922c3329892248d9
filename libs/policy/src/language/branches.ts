import type { Choice, Piece, Template } from './syntax.ts';
import type { Reading } from './terms.ts';
import { evaluateTest } from './terms.ts';

/** Past this many ways through a template, its value is unknown without trying them. */
const maxSequences = 32;

/** The sequences of pieces left when each `if` is replaced by the bodies that `pick` names. */
export function sequencesOf(
  template: Template,
  pick: (choice: Choice) => Template[],
): Piece[][] | undefined {
  let sequences: Piece[][] = [[]];
  for (const node of template) {
    if (node.type !== 'if') {
      for (const sequence of sequences) sequence.push(node);
      continue;
    }
    const tails: Piece[][] = [];
    for (const body of pick(node)) {
      const inner = sequencesOf(body, pick);
      if (!inner) return undefined;
      tails.push(...inner);
    }
    if (sequences.length * tails.length > maxSequences) return undefined;
    sequences = sequences.flatMap((head) => tails.map((tail) => head.concat(tail)));
  }
  return sequences;
}

/** The bodies that an `if` may take: one, unless a test is unknown. */
export function possibleBodies(choice: Choice, reading: Reading): Template[] {
  const bodies: Template[] = [];
  for (const { test, body } of choice.branches) {
    const truth = evaluateTest(test, reading);
    if (truth !== false) bodies.push(body);
    if (truth) return bodies;
  }
  return [...bodies, choice.otherwise];
}

export function allBodies(choice: Choice): Template[] {
  return [...choice.branches.map(({ body }) => body), choice.otherwise];
}
