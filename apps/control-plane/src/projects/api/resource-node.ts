import type { JsonObject, Resource, ResourceKind } from '#contracts';
import { resourceFile } from '#project';
import type { ProjectState, StoredConnector } from '../resources/project-state.ts';
import type { ConnectorType, ResourceType, SecurityType, ToolRuleType } from './resource.types.ts';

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
  return {
    slug: name,
    tokenSet,
    oauthClientId: spec.oauth.clientId,
    oauthScopes: spec.oauth.scopes,
    suspended: project.suspendedConnectors.has(name),
  };
}

/** A resource as GraphQL shows it. The schema picks the fields of the spec that are public. */
export function resourceNode(project: ProjectState, { kind, name, spec }: Resource): ResourceType {
  const stored = project.find(kind, name);
  return {
    ...spec,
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

function withoutNulls(values: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value != null));
}

/** A `security` block from GraphQL, with the keys that a file has. */
export function securityKeys(security: SecurityType | null | undefined): JsonObject | null {
  if (!security) return null;
  const rules = (list: ToolRuleType[]): JsonObject[] | null =>
    list.length
      ? list.map(({ readOnly, ...rule }) => withoutNulls({ ...rule, read_only: readOnly }))
      : null;
  return withoutNulls({
    access: security.access,
    agents: security.agents,
    include: rules(security.include),
    exclude: rules(security.exclude),
    ask: rules(security.ask),
    ask_destructive: security.askDestructive,
  });
}
