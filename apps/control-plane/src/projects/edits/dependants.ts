import { parseRemotePath, quotedRemotePaths, type Resource, resourceKey } from '#contracts';
import { mentionsOf } from '#project';
import type { ProjectState } from '../resources/project-state.ts';
import type { ResourceName } from '../resources/resource.store.ts';

function ownerOf(path: string): string {
  const slug = parseRemotePath(path)?.slug;
  return slug ? `connector/${slug}` : path.replace(/^\/lib\//, 'function/');
}

/** The keys of the resources that one names. */
function needsOf(resource: Resource): string[] {
  const named = mentionsOf(resource).map((mention) =>
    'tool' in mention ? ownerOf(mention.tool) : resourceKey(mention),
  );
  // The default model is no mention, as a project may be set up before it has one.
  if (resource.kind === 'agent') return [...named, `model/${resource.spec.model}`];
  if (resource.kind !== 'function') return named;
  const { code } = resource.spec;
  return [...quotedRemotePaths(code), ...(code.match(/(?<=['"`])\/lib\/[\w/-]+/g) ?? [])].map(
    ownerOf,
  );
}

const indexes = new WeakMap<ProjectState, Map<string, { resource: Resource }[]>>();

/** The resources that would break, or lose tools, without this one. */
export function dependantsOf(project: ProjectState, target: ResourceName): Resource[] {
  if (!indexes.has(project)) {
    const needs = project.resources.flatMap((resource) =>
      [...new Set(needsOf(resource))].map((key) => ({ key, resource })),
    );
    indexes.set(
      project,
      Map.groupBy(needs, ({ key }) => key),
    );
  }
  const key = resourceKey(target);
  return (indexes.get(project)!.get(key) ?? [])
    .map(({ resource }) => resource)
    .filter((resource) => resourceKey(resource) !== key);
}

/** `.env.NAME`, or `index .env "NAME"` as JSON has it. */
const variableRead = /\.env(?:\.(\w+)| +\\"([\w.-]+))/g;

/** The keys of the resources that read each variable, by its name. */
export function variableReaders(project: ProjectState): Map<string, string[]> {
  const readers = new Map<string, string[]>();
  for (const resource of project.stored.filter(({ kind }) => kind !== 'function')) {
    const reads = JSON.stringify(resource.spec).matchAll(variableRead);
    for (const name of new Set([...reads].map(([, plain, quoted]) => (plain ?? quoted)!))) {
      if (!readers.has(name)) readers.set(name, []);
      readers.get(name)!.push(resourceKey(resource));
    }
  }
  return readers;
}
