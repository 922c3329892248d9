import { hash } from 'node:crypto';
import type { Approvers, Resource } from '#contracts';
import { evaluateCondition } from '../language/condition.ts';
import { memoize } from '../language/memoize.ts';
import type { Scope } from '../language/terms.ts';

/** The terms that the console's picker writes, and their commonest forms in files. */
const wordings: [RegExp, string][] = [
  [/^true$/, 'someone else'],
  [/^\{\{ ?\.user\.admin ?\}\}$/, 'an admin'],
  [/^\{\{ ?has "([^"\\]+)" \.user\.groups ?\}\}$/, 'someone in $1'],
  [/^'([^'{]+)' IN \(\{\{ ?\.user\.groups ?\}\}\)$/, 'someone in $1'],
  [/^\{\{ ?eq \.user\.email "([^"\\]+)" ?\}\}$/, '$1'],
  [/^\{\{ and \(hasKey \.user "email"\) \(eq \.user\.email "([^"\\]+)"\) \}\}$/, '$1'],
  [/^'\{\{ ?\.user\.email ?\}\}' ==? '([^'{]+)'$/, '$1'],
];

function inWords(condition: string): string {
  const words = condition.split(' OR ').map((term) => {
    const wording = wordings.find(([pattern]) => pattern.test(term));
    return wording && term.replace(...wording);
  });
  return words.every((one) => one !== undefined)
    ? new Intl.ListFormat('en', { type: 'disjunction' }).format(words)
    : 'an approver';
}

export const approversOf = memoize((condition): Approvers => ({
  id: hash('sha256', condition.trim(), 'base64url').slice(0, 22),
  who: inWords(condition.trim()),
}));

/** Every `approvers` condition of a project, by its id. */
export function approverConditions(resources: readonly Resource[]): Map<string, string> {
  const conditions = resources
    .flatMap(({ spec }) => ('security' in spec && spec.security?.ask) || [])
    .flatMap(({ approvers }) => approvers ?? []);
  return new Map(conditions.map((condition) => [approversOf(condition).id, condition]));
}

/** The ids of those that a user meets. Unknown never grants. */
export function conditionsMet(conditions: Map<string, string>, scope: Scope): string[] {
  return [...conditions].flatMap(([id, text]) => (evaluateCondition(text, scope) ? id : []));
}
