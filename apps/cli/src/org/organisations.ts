import { FirstAdmins } from '#control-plane/surfaces/operator/first-admins';
import type { OneTimeLink } from '#control-plane/identity/people/people.types';
import { expiryOf, reportToken } from '../io/new-token.ts';
import { withControlPlane } from '../servers/operator.ts';

export interface OperatorOptions {
  config?: string;
  json?: boolean;
}

export async function createOrganisation(
  slug: string,
  options: OperatorOptions & { admin: string; name?: string; project: string },
): Promise<void> {
  const link = await withControlPlane(options, (app) =>
    app.get(FirstAdmins).createOrganisation({ ...options, slug }),
  );
  const done = `Made the organisation "${slug}" with the project "${options.project}".`;
  console.log(
    options.json
      ? JSON.stringify({ org: slug, project: options.project, ...link })
      : `${done}\n${passOn(link, options.admin)}`,
  );
}

export async function appointAdmin(
  slug: string,
  email: string,
  options: OperatorOptions,
): Promise<void> {
  const link = await withControlPlane(options, (app) => app.get(FirstAdmins).appoint(slug, email));
  console.log(options.json ? JSON.stringify({ org: slug, ...link }) : passOn(link, email));
}

export async function createAdminToken(
  slug: string,
  options: OperatorOptions & { name: string; days?: number },
): Promise<void> {
  const made = await withControlPlane(options, (app) =>
    app.get(FirstAdmins).adminToken(slug, options.name, expiryOf(options.days)),
  );
  reportToken(options, made);
}

function passOn({ url, expiresAt }: OneTimeLink, email: string): string {
  return `Give ${email} this link to sign in as an admin. It works once, until ${expiresAt.toUTCString()}.\n\n  ${url}\n`;
}
