import type { Resource } from '#contracts';
import { compileCondition } from '../language/condition.ts';
import type { Reading } from '../language/terms.ts';
import { argumentConditions, lacksValues } from './arguments.ts';
import type { PolicyScope } from './compile.ts';
import { isProjectAdmin, securityOf, withClient } from './compile.ts';

/**
 * Gives users the same text when these resources' policies list the same tools for them. Thousands
 * of users share a few, so a preview compiles rules once for each.
 */
export function listingSignature(resources: readonly Resource[]): (scope: PolicyScope) => string {
  const blocks = resources.flatMap((resource) => securityOf(resource) ?? []);
  const rules = blocks.flatMap(({ include, exclude, ask }) => [...include, ...exclude, ...ask]);
  const texts = new Set([...blocks.map(({ access }) => access), ...rules.map((rule) => rule.if)]);
  const tests = [...texts].flatMap((text) => (text?.includes('{{') ? compileCondition(text) : []));
  for (const wanted of rules.map((rule) => rule.arguments ?? {})) {
    if (!JSON.stringify(wanted).includes('{{')) continue;
    tests.push((reading) => lacksValues(argumentConditions(wanted, reading)));
  }
  return (scope) => {
    const reading: Reading = { scope: withClient(scope), missing: [] };
    let signature = isProjectAdmin(scope.user) ? 'a' : 'u';
    for (const test of tests) {
      const truth = test(reading);
      signature += truth === undefined ? '?' : Number(truth);
    }
    return signature;
  };
}
