import { GangwayError, quotedRemotePaths, type Resource, resourceKey } from '#contracts';
import { mentionsOf, resourceFile } from '#project';
import type { ProjectState } from '../../projects/resources/project-state.ts';

const maxNamed = 10;

function pathsListedBy(resource: Resource): string[] {
  if (resource.kind === 'function') return quotedRemotePaths(resource.spec.code);
  return mentionsOf(resource).flatMap((mention) => ('tool' in mention ? mention.tool : []));
}

const indexes = new WeakMap<ProjectState, Map<string, { key: string }[]>>();

/** The keys of the resources that name exactly this path. */
export function listersOf(project: ProjectState, path: string): string[] {
  if (!indexes.has(project)) {
    const uses = project.resources.flatMap((resource) =>
      [...new Set(pathsListedBy(resource))].map((path) => ({ path, key: resourceKey(resource) })),
    );
    indexes.set(
      project,
      Map.groupBy(uses, (use) => use.path),
    );
  }
  return (indexes.get(project)!.get(path) ?? []).map(({ key }) => key);
}

/**
 * Refuses to remove tools while a resource names them, since they would vanish from it with no
 * error anywhere. An entry that ends in `/*` names no tool.
 */
export function refuseIfListed(
  project: ProjectState,
  goes: (path: string) => boolean,
  refusal: string,
): void {
  const uses = project.resources.flatMap((resource) =>
    [...new Set(pathsListedBy(resource))]
      .filter((path) => !path.endsWith('/*') && goes(path))
      .map(
        (path) => `the ${resource.kind} ${resource.name} (${resourceFile(resource)}) lists ${path}`,
      ),
  );
  if (uses.length === 0) return;
  const more = uses.length > maxNamed ? `, and ${uses.length - maxNamed} more` : '';
  throw new GangwayError(
    'conflict',
    `${refusal}: ${uses.slice(0, maxNamed).join('; ')}${more}. Remove the path there first.`,
  );
}
