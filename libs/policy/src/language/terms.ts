import { plainText } from '#contracts';
import { comparingFunctions, templateFunctions } from './functions.ts';
import type { Term } from './syntax.ts';
import type { Truth } from './values.ts';
import { every, lookUp, lowerCased, some, truthiness } from './values.ts';

/** What a template may read: `user`, `env` and `sealed`, or a flow's `input` and `steps`. */
export type Scope = Readonly<Record<string, unknown>>;

/** One evaluation, which notes what it looked for in vain so that admins can see why. */
export interface Reading {
  scope: Scope;
  missing: string[];
}

/** The path that a term reads. `env "NAME"` and `sealed "field"` are fields by another spelling. */
export function pathOf(term: Term): string[] | undefined {
  if (term.type === 'field') return term.path;
  if (term.type === 'literal' || (term.name !== 'env' && term.name !== 'sealed')) return undefined;
  const [key, extra] = term.args;
  return key?.type === 'literal' && !extra ? [term.name, plainText(key.value)] : undefined;
}

/**
 * Whether a term is the user's e-mail address or domain. What meets one is compared in lower case:
 * an `exclude` for `Ada@Example.com` would otherwise hold for nobody.
 */
export function isAddress(term: Term): boolean {
  if (term.type === 'literal') return false;
  if (term.type === 'field') return isAddressPath(term.path);
  const [first, key] = term.args;
  if (term.name === 'index' && first?.type === 'field' && key?.type === 'literal') {
    return isAddressPath([...first.path, key.value]);
  }
  return ['lower', 'upper', 'trim'].includes(term.name) && term.args.every(isAddress);
}

const isAddressPath = ([root, name]: unknown[]): boolean =>
  root === 'user' && (name === 'email' || name === 'domain');

export function evaluateTerm(term: Term, reading: Reading): unknown {
  if (term.type === 'literal') return term.value;
  if (term.type === 'call') {
    const known = templateFunctions.get(term.name);
    if (known) {
      const args = term.args.map((arg) => evaluateTerm(arg, reading));
      const ignoreCase = comparingFunctions.has(term.name) && term.args.some(isAddress);
      return known.apply(ignoreCase ? args.map(lowerCased) : args);
    }
  }
  const path = pathOf(term);
  if (!path) return undefined;
  const value = lookUp(reading.scope, path);
  if (value === undefined) reading.missing.push(`.${path.join('.')}`);
  return value;
}

/**
 * The test of an `if`. A missing field is false here, alone or under `and` and `or`: that is how a
 * template asks whether it is present. What other functions make of a missing field stays unknown.
 */
export function evaluateTest(term: Term, reading: Reading): Truth {
  const path = pathOf(term);
  if (path) return truthiness(lookUp(reading.scope, path)) ?? false;
  if (term.type === 'call' && (term.name === 'and' || term.name === 'or')) {
    return (term.name === 'and' ? every : some)(term.args, (arg) => evaluateTest(arg, reading));
  }
  return truthiness(evaluateTerm(term, reading));
}
