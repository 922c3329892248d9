import { closest, distance } from 'fastest-levenshtein';
import { parseRemotePath, type PolicyTool, type Problem, type Resource } from '#contracts';
import { NameIndex, nearestHint, policyRequest, securityOf } from '#policy';
import { mentionsOf } from './kinds/index.ts';
import { locate } from './locate.ts';
import type { Environment } from './yaml/overrides.ts';
import type { Finding } from './yaml/validate.ts';

const maxWarnings = 20;

/** What the names in a resource are compared with. */
export interface KnownNames {
  tools: readonly PolicyTool[];
  groups?: readonly string[];
}

/** Warns of tools and groups that a resource seems to misspell: a misspelt `exclude` denies nothing. */
export function unknownNameWarnings(
  resource: Resource,
  { tools, groups = [] }: KnownNames,
  written?: { source: string; environment: Environment },
): Problem[] {
  const findings = [
    ...inRules(resource, tools),
    ...inPaths(resource, tools),
    ...inConditions(resource, groups),
  ];
  return locate(resource, findings, written);
}

/** Says nothing of a connector whose tools are not known yet. */
function inPaths(resource: Resource, tools: readonly PolicyTool[]): Finding[] {
  const paths = new Set(tools.map(({ path }) => path));
  const byOwner = Map.groupBy(tools, (tool) => tool.resource);
  const findings: Finding[] = [];
  for (const mention of mentionsOf(resource)) {
    if (findings.length === maxWarnings) break;
    if (!('tool' in mention) || mention.tool.endsWith('*') || paths.has(mention.tool)) continue;
    const offered = byOwner.get(`connector/${parseRemotePath(mention.tool)?.slug}`);
    if (!offered) continue;
    const hint = nearestHint(
      mention.tool,
      offered.map(({ path }) => path),
    );
    const message = `is "${mention.tool}", which is no tool on offer.${hint}`;
    findings.push({ severity: 'warning', path: mention.path, message });
  }
  return findings;
}

const groupTest =
  /has\s+"([^"]{1,200})"\s+\.user\.groups|'([^']{1,200})'\s+IN\s*\(\s*'?\{\{\s*\.user\.groups/gi;

/** Embedded users' groups are not stored, so only a name that is nearly a known one is suspect. */
function inConditions(resource: Resource, groups: readonly string[]): Finding[] {
  const security = securityOf(resource);
  if (!security || groups.length === 0) return [];
  const conditions = [
    { path: ['security', 'access'], text: security.access ?? '' },
    ...(['include', 'exclude', 'ask'] as const).flatMap((list) =>
      security[list].map((rule, index) => ({
        path: ['security', list, index, 'if'],
        text: rule.if,
      })),
    ),
    ...security.ask.map((rule, index) => ({
      path: ['security', 'ask', index, 'approvers'],
      text: rule.approvers ?? '',
    })),
  ];
  const known = new Set(groups);
  const byLowerCase = new Map(groups.map((group) => [group.toLowerCase(), group]));
  return conditions
    .flatMap(({ path, text }) =>
      [...text.matchAll(groupTest)].map(([, a, b]) => ({ path, name: (a ?? b)! })),
    )
    .filter(({ name }) => !known.has(name))
    .slice(0, maxWarnings)
    .flatMap(({ path, name }) => {
      const nearest = closest(name.toLowerCase(), [...byLowerCase.keys()]);
      if (distance(name.toLowerCase(), nearest) > Math.min(2, name.length / 3)) return [];
      const message = `names the group "${name}", which no member is in. The nearest is "${byLowerCase.get(nearest)}".`;
      return { severity: 'warning', path, message };
    });
}

/** With no tools known yet there is nothing to say. */
function inRules(resource: Resource, tools: readonly PolicyTool[]): Finding[] {
  const security = securityOf(resource);
  if (!security || tools.length === 0) return [];
  const known = new Set(tools.map(({ name }) => name));
  const index = new NameIndex<string>();
  for (const { names = [] } of [...security.include, ...security.exclude, ...security.ask]) {
    for (const name of names) index.add(name, name);
  }
  const matched = new Set<string>();
  const slugs = new Set(tools.flatMap(({ path }) => parseRemotePath(path)?.slug ?? []));
  const requests = [...slugs].flatMap((slug) => [
    policyRequest(slug, 'resources/read'),
    policyRequest(slug, 'prompts/get'),
  ]);
  for (const tool of [...tools, ...requests]) index.find(tool, matched);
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
          message: `is "${name}", which matches no known tool.${nearestHint(name, candidates)}`,
        });
      }
    }
  }
  return findings;
}
