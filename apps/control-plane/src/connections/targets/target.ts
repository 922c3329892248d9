import { canonicalJson, type ConnectorTls, GangwayError } from '#contracts';
import { hashToken } from '#crypto';
import type { ProjectState, StoredConnector } from '../../projects/resources/project-state.ts';

/** A connector, with the project state that its templates are rendered in. */
export interface Target {
  project: ProjectState;
  connector: StoredConnector;
}

const byId = new WeakMap<ProjectState, Map<string, StoredConnector>>();

export function targetById(project: ProjectState, connectorId: string): Target | undefined {
  const connectors =
    byId.get(project) ?? new Map([...project.connectors.values()].map((one) => [one.id, one]));
  byId.set(project, connectors);
  const connector = connectors.get(connectorId);
  return connector && { project, connector };
}

/** The connectors whose own text or whose project's variables differ between two states. */
export function editedConnectors(before: ProjectState, after: ProjectState): StoredConnector[] {
  const sameVariables = canonicalJson(before.env) === canonicalJson(after.env);
  return [...after.connectors.values()].filter(
    ({ name, version }) => !sameVariables || before.connectors.get(name)?.version !== version,
  );
}

/** Renders an optional template that reads no user. An empty value counts as unset. */
export function setting({ project, connector }: Target, template?: string): string | undefined {
  return (template && project.render(connector, template).trim()) || undefined;
}

export function tlsOf(target: Target): ConnectorTls | undefined {
  const { id, spec } = target.connector;
  if (!spec.tlsCertificate && !spec.tlsCa) return undefined;
  const pems = {
    certificate: setting(target, spec.tlsCertificate),
    privateKey: setting(target, spec.tlsPrivateKey),
    ca: setting(target, spec.tlsCa),
  };
  return { id: hashToken(canonicalJson([id, pems])), ...pems };
}

export function urlOf({ project, connector }: Target): string {
  const url = project.render(connector, connector.spec.url);
  if (URL.canParse(url)) return url;
  throw new GangwayError(
    'config_error',
    `The url of ${connector.name} is not a URL. Check the variables that it is made from.`,
  );
}
