import type { Resource, ResourceKind } from '#contracts';
import { fieldValue, resourceFile } from '#project';
import type { ProjectState, StoredConnector } from '../resources/project-state.ts';
import type { ConnectorType, ResourceType } from './resource.types.ts';
import { publicFields } from './spec-fields.ts';

function connectorFields(
  project: ProjectState,
  connector: StoredConnector,
): Partial<ConnectorType> {
  const { name, spec } = connector;
  let tokenSet = false;
  try {
    tokenSet = Boolean(spec.token && (spec.perUser || project.render(connector, spec.token)));
  } catch {
    // It refers to a secret or a variable that is not there.
  }
  return { slug: name, tokenSet, suspended: project.suspendedConnectors.has(name) };
}

/** A resource as GraphQL shows it. */
export function resourceNode(project: ProjectState, { kind, name, spec }: Resource): ResourceType {
  const stored = project.find(kind, name);
  return {
    ...Object.fromEntries(publicFields(kind).map((field) => [field.name, fieldValue(spec, field)])),
    ...(stored?.kind === 'connector' && connectorFields(project, stored)),
    ...{ project, stored, kind, name },
    version: stored?.version ?? 0,
    file: resourceFile({ kind, name }),
    secretsSet: stored ? Object.keys(project.sealedOf(stored)) : [],
  };
}

export function findNode(
  project: ProjectState,
  kind: ResourceKind,
  name: string,
): ResourceType | undefined {
  const resource = project.all(kind).find((candidate) => candidate.name === name);
  return resource && resourceNode(project, resource);
}
