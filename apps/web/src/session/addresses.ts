import { organisationPath } from '#contracts';

const prefix = /^\/o\/([a-z0-9-]+)(?=[/?]|$)/;

/** The organisation of this page. It cannot change, as going to another is a full page load. */
export const pageOrganisation = prefix.exec(location.pathname)?.[1];

/** A path among an organisation's pages. What was meant for another leads to this one's start. */
export function addressIn(slug: string, path = '/'): string {
  const named = prefix.exec(path)?.[1];
  return named === slug ? path : organisationPath(slug) + (named ? '/' : path);
}
