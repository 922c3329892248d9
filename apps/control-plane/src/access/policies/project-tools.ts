import { Injectable } from '@nestjs/common';
import { GangwayError, type PolicyTool, type Resource, type ResourceKind } from '#contracts';
import { policyToolsOf } from '#policy';
import { resourceFile } from '#project';
import { Catalog } from '../../connections/catalog/catalog.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';

export type ToolHolder = Resource<'connector' | 'function'>;

export function holdsTools(resource: Resource): resource is ToolHolder {
  return resource.kind === 'connector' || resource.kind === 'function';
}

export function resourceIn<K extends ResourceKind>(
  project: ProjectState,
  kind: K,
  name: string,
): Resource<K> {
  const found = project.all(kind).find((resource) => resource.name === name);
  if (found) return found;
  throw new GangwayError('not_found', `This project has no ${resourceFile({ kind, name })}.`);
}

/** The tools that policies can be tried on: the union of each connector's listings, and functions. */
@Injectable()
export class ProjectTools {
  constructor(private readonly catalog: Catalog) {}

  /** The tools of these holders, which may be unsaved drafts; by default, of the whole project. */
  async of(
    project: ProjectState,
    holders = project.resources.filter(holdsTools),
  ): Promise<PolicyTool[]> {
    const stored = (holder: ToolHolder) =>
      holder.kind === 'connector' ? project.connectors.get(holder.name) : undefined;
    const connectors = holders.flatMap((holder) => stored(holder) ?? []);
    const listings =
      connectors.length > 0 ? await this.catalog.knownTools(project, connectors) : undefined;
    return holders.flatMap((holder) =>
      policyToolsOf(holder, listings?.get(stored(holder)?.id ?? '')),
    );
  }

  /** The tools that a resource's rules can be about. */
  underRulesOf(project: ProjectState, resource: Resource): Promise<PolicyTool[]> {
    return this.of(project, holdsTools(resource) ? [resource] : undefined);
  }
}
