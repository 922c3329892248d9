import { Injectable } from '@nestjs/common';
import {
  GangwayError,
  type CatalogTool,
  type PolicyTool,
  type Resource,
  type ResourceKind,
} from '#contracts';
import { policyToolsOf } from '#policy';
import { resourceFile } from '#project';
import { Catalog } from '../../connections/catalog/catalog.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';

export type ToolOwner = Resource<'connector' | 'function'>;

export function holdsTools(resource: Resource): resource is ToolOwner {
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

  /** The tools of these owners, which may be unsaved drafts; by default, of the whole project. */
  async of(
    project: ProjectState,
    owners = project.resources.filter(holdsTools),
  ): Promise<PolicyTool[]> {
    const stored = (owner: ToolOwner) =>
      owner.kind === 'connector' ? project.connectors.get(owner.name) : undefined;
    const connectors = owners.flatMap((owner) => stored(owner) ?? []);
    const listings =
      connectors.length > 0 ? await this.catalog.knownTools(project, connectors) : undefined;
    return owners.flatMap((owner) => policyToolsOf(owner, listings?.get(stored(owner)?.id ?? '')));
  }

  /** Every tool of the project's connectors and functions, with its definition. */
  async definitions(project: ProjectState): Promise<CatalogTool[]> {
    const functions = project.all('function').map(({ name, spec: { inputSchema } }) => ({
      path: `/lib/${name}`,
      definition: { name, inputSchema },
    }));
    return [...(await this.catalog.knownTools(project)).values(), functions].flat();
  }

  /** The tools that a resource's rules can be about. */
  underRulesOf(project: ProjectState, resource: Resource): Promise<PolicyTool[]> {
    return this.of(project, holdsTools(resource) ? [resource] : undefined);
  }
}
