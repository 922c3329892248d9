import { type AuthMode, canonicalJson, GangwayError } from '#contracts';
import { hashToken } from '#crypto';
import { sameIssuer } from '#mcp/oauth';
import { renderTemplate } from '#policy';
import type { ProjectState, StoredConnector } from '../../projects/resources/project-state.ts';
import type { RegistrationEntity } from '../grants/registration.entity.ts';

/** A connector, with the project state that its templates are rendered in. */
export interface Target {
  project: ProjectState;
  connector: StoredConnector;
}

/** The settings that a grant is bound to. Changing one ends the grant. */
export interface Binding {
  auth: AuthMode;
  urlHash: string;
  clientId?: string;
  issuer?: string;
  tokenEndpoint?: string;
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

export function usesOAuth({ spec: { auth } }: StoredConnector): boolean {
  return auth === 'oauth' || auth === 'oauth_shared' || auth === 'client_credentials';
}

/** Renders an optional template that reads no user. An empty value counts as unset. */
export function setting({ project, connector }: Target, template?: string): string | undefined {
  return (template && project.render(connector, template).trim()) || undefined;
}

export function urlOf({ project, connector }: Target): string {
  const url = project.render(connector, connector.spec.url);
  if (URL.canParse(url)) return url;
  throw new GangwayError(
    'config_error',
    `The url of ${connector.name} is not a URL. Check the variables that it is made from.`,
  );
}

export function bindingOf(target: Target): Binding {
  const { auth, oauth } = target.connector.spec;
  const { issuer, tokenEndpoint } = oauth;
  // A client ID is shown to admins and sent to browsers, so it may read no sealed value.
  const clientId =
    renderTemplate(oauth.clientId ?? '', { env: target.project.env }).trim() || undefined;
  return { auth, urlHash: hashToken(urlOf(target)), clientId, issuer, tokenEndpoint };
}

/** Undefined while a variable is missing or makes no URL. That is a mistake to mend, and must cost no grant. */
export function knownBindingOf(target: Target): Binding | undefined {
  try {
    return bindingOf(target);
  } catch (error) {
    if (error instanceof GangwayError) return undefined;
    throw error;
  }
}

/** Whether what a registration produced may still be used under these settings. */
export function isBound(registration: RegistrationEntity, binding: Binding): boolean {
  const { provider, source, clientId } = registration;
  return (
    registration.status !== 'ended' &&
    registration.auth === binding.auth &&
    registration.urlHash === binding.urlHash &&
    binding.clientId === (source === 'configured' ? clientId : undefined) &&
    sameIssuer(provider.issuer, binding.issuer ?? provider.issuer) &&
    provider.tokenEndpoint === (binding.tokenEndpoint ?? provider.tokenEndpoint)
  );
}

export function bindingChanged(): GangwayError {
  return new GangwayError('conflict', "The connector's settings changed meanwhile. Connect again.");
}
