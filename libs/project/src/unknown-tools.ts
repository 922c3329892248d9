import { closest } from 'fastest-levenshtein';
import type { PolicyTool, Problem, Resource } from '#contracts';
import { NameIndex, securityOf } from '#policy';
import { locate } from './locate.ts';
import type { Environment } from './yaml/overrides.ts';
import type { Finding } from './yaml/validate.ts';

const maxWarnings = 20;

/**
 * Warns of names in a resource's rules that match none of `tools`: a misspelt `exclude` denies
 * nothing. With no tools known yet there is nothing to say.
 */
export function unknownToolWarnings(
  resource: Resource,
  tools: readonly PolicyTool[],
  written?: { source: string; environment: Environment },
): Problem[] {
  const security = securityOf(resource);
  if (!security || tools.length === 0) return [];
  const known = new Set(tools.map(({ name }) => name));
  const index = new NameIndex<string>();
  for (const { names = [] } of [...security.include, ...security.exclude, ...security.ask]) {
    for (const name of names) index.add(name, name);
  }
  const matched = new Set<string>();
  for (const tool of tools) index.find(tool, matched);
  const findings: Finding[] = [];
  for (const list of ['include', 'exclude', 'ask'] as const) {
    for (const [index, { names = [] }] of security[list].entries()) {
      for (const [position, name] of names.entries()) {
        if (findings.length === maxWarnings) break;
        if (matched.has(name) || name.startsWith('/lib/gangway/')) continue;
        const candidates = name.startsWith('/') ? tools.map(({ path }) => path) : [...known];
        findings.push({
          severity: 'warning',
          path: ['security', list, index, 'names', position],
          message: `is "${name}", which matches no known tool. The nearest is "${closest(name.slice(0, 200), candidates)}".`,
        });
      }
    }
  }
  return locate(resource, findings, written);
}
