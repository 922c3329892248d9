import { authOf, GangwayError, type UserAttributes } from '#contracts';
import { templateReferences } from '#policy';
import type {
  ProjectState,
  StoredConnector,
  StoredResource,
} from '../../projects/resources/project-state.ts';

/** A value that can be sent in a header. Text beyond ASCII goes as UTF-8. */
export function headerValue(what: string, text: string): string {
  const value = text.trim();
  if (/(?!\t)\p{Cc}/u.test(value)) {
    throw new GangwayError(
      'config_error',
      `${what} would hold a line break or control character. Check the values that it is made from.`,
    );
  }
  return Buffer.from(value).toString('latin1');
}

/** A resource's headers for one user, with names in lower case. */
export function renderHeaders(
  project: ProjectState,
  resource: StoredResource,
  templates: Record<string, string>,
  user?: UserAttributes,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(templates).map(([name, template]) => [
      name.toLowerCase(),
      headerValue(
        `The header ${name} of ${resource.name}`,
        project.render(resource, template, user),
      ),
    ]),
  );
}

/** For a request that is made for no user, whose attributes a header could read. */
export function impersonalHeaders(
  project: ProjectState,
  connector: StoredConnector,
): Record<string, string> {
  const impersonal = Object.entries(connector.spec.headers).filter(([, template]) =>
    templateReferences(template).every(([root]) => root !== 'user'),
  );
  return renderHeaders(project, connector, Object.fromEntries(impersonal));
}

function pastedToken(
  project: ProjectState,
  connector: StoredConnector,
  user?: UserAttributes,
): Record<string, string> {
  const { presentToken } = authOf(connector.spec);
  if (!presentToken) return {};
  const { token: template = '', tokenHeader = 'authorization', displayName } = connector.spec;
  const token = headerValue(
    `The token of ${connector.name}`,
    project.render(connector, template, user),
  );
  if (!token)
    throw new GangwayError('auth_expired', `${displayName} has no token. An admin must set one.`);
  const name = tokenHeader.toLowerCase();
  return { [name]: presentToken(token, name) };
}

/** All that a connector sends, apart from an OAuth token. */
export function fixedHeaders(
  project: ProjectState,
  connector: StoredConnector,
  user?: UserAttributes,
): Record<string, string> {
  return {
    ...renderHeaders(project, connector, connector.spec.headers, user),
    ...pastedToken(project, connector, user),
  };
}
