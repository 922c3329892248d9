import {
  connectorPath,
  doorAgents,
  parseRemotePath,
  type Problem,
  remoteToolPath,
  type Resource,
  resourceKey,
  type ResourceKind,
  type ResourceSource,
} from '#contracts';
import { nearestName } from '#policy';
import { securityOf } from '#policy';
import { builtInResources } from './built-in.ts';
import { projectFile, resourceFile } from './files.ts';
import { mentionsOf } from './kinds/index.ts';
import { lacksPrices } from './keys/budgets.ts';
import { defaultProjectLimits, tooManyResources } from './keys/limits.ts';
import { locate } from './locate.ts';
import type { ParseOptions } from './parse-resource.ts';
import type { Finding } from './yaml/validate.ts';
import type { Path } from './yaml/yaml-file.ts';

export interface CheckOptions extends Partial<Pick<ParseOptions, 'environment' | 'limits'>> {
  /** Gives problems their lines. A source that did not parse still counts as existing. */
  sources?: readonly ResourceSource[];
}

/** Finds what is wrong between resources, such as names that point at nothing, or in a circle. */
export function checkProject(
  resources: readonly Resource[],
  options: CheckOptions = {},
): Problem[] {
  const { sources = [], environment = 'prod', limits = defaultProjectLimits } = options;
  if (resources.length > limits.resources_per_project) {
    return [{ severity: 'error', file: projectFile, message: tooManyResources(limits) }];
  }
  const names = new Names([...builtInResources(resources), ...sources]);
  const texts = new Map(sources.map((source) => [resourceKey(source), source.source]));
  const circles = fallbackCircles(resources);
  return resources.flatMap((resource) => {
    const findings = [
      ...danglingNames(resource, names),
      circles.get(resource),
      lacksPrices(resource, resources),
    ].filter((finding) => finding !== undefined);
    const source = texts.get(resourceKey(resource));
    return locate(resource, findings, source === undefined ? undefined : { source, environment });
  });
}

class Names {
  private readonly byKind = new Map<ResourceKind, Set<string>>();

  constructor(resources: { kind: ResourceKind; name: string }[]) {
    for (const { kind, name } of resources) {
      this.byKind.set(kind, (this.byKind.get(kind) ?? new Set<string>()).add(name));
    }
  }

  check(
    severity: Finding['severity'],
    path: Path,
    kind: ResourceKind,
    name: string,
  ): Finding | undefined {
    const known = this.byKind.get(kind);
    if (known?.has(name)) return undefined;
    const nearest = nearestName(name, known ?? []);
    const hint = nearest ? `, or use the nearest: "${nearest}"` : '';
    const message = `names the ${kind} "${name}", which does not exist. Add ${resourceFile({ kind, name })}${hint}.`;
    return { severity, path, message };
  }
}

function* danglingNames(resource: Resource, names: Names): Generator<Finding | undefined> {
  for (const [index, agent] of (securityOf(resource)?.agents ?? []).entries()) {
    if (Object.values<string>(doorAgents).includes(agent)) continue;
    yield names.check('warning', ['security', 'agents', index], 'agent', agent);
  }
  for (const mention of mentionsOf(resource)) {
    yield 'tool' in mention
      ? checkToolPath(mention.path, mention.tool, names)
      : names.check(mention.ifMissing, mention.path, mention.kind, mention.name);
  }
}

/** One finding for each circle, at the first of its models that is reached. */
function fallbackCircles(resources: readonly Resource[]): Map<Resource, Finding> {
  const unvisited = new Map(
    resources.filter((resource) => resource.kind === 'model').map((model) => [model.name, model]),
  );
  const circles = new Map<Resource, Finding>();
  for (const first of unvisited.values()) {
    const chain: Resource<'model'>[] = [];
    for (let model = unvisited.get(first.name); model;) {
      unvisited.delete(model.name);
      chain.push(model);
      model = unvisited.get(model.spec.fallback ?? '');
    }
    const start = chain.findIndex(({ name }) => name === chain.at(-1)!.spec.fallback);
    if (start < 0) continue;
    const circle = [...chain.slice(start), chain[start]!].map(({ name }) => name).join(' → ');
    const message = `fallback leads in a circle: ${circle}. Remove it from one of these models.`;
    circles.set(chain[start]!, { severity: 'error', path: ['fallback'], message });
  }
  return circles;
}

/** Warnings only: a tool that is not there is not offered, and its connector may come later. */
function checkToolPath(path: Path, tool: string, names: Names): Finding | undefined {
  const remote = parseRemotePath(tool);
  if (!remote) {
    if (tool.endsWith('/*') || /^\/lib\/gangway(?:\/|$)/.test(tool) || !tool.startsWith('/lib/'))
      return undefined;
    return names.check('warning', path, 'function', tool.slice('/lib/'.length));
  }
  const { slug, name } = remote;
  if (slug === '*') return undefined;
  const proper = name ? remoteToolPath(remote, name) : `${connectorPath(remote)}*`;
  if (name !== '*' && proper !== tool) {
    return { severity: 'warning', path, message: `matches no tool. Write it as ${proper}.` };
  }
  return names.check('warning', path, 'connector', slug);
}
