import { GangwayError, type UserAttributes } from '#contracts';
import type { ProjectState, StoredResource } from '../resources/project-state.ts';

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
