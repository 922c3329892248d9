import { hash } from 'node:crypto';
import { canonicalJson, type UserAttributes } from '#contracts';
import type { ProjectState, StoredConnector } from '../../projects/resources/project-state.ts';

/** One listing of one connector. It holds no project state, since it may wait in a queue. */
export interface ListingTarget {
  orgId: string;
  projectId: string;
  connectorId: string;
  holder: string;
  /** Whose credentials to list with, on a per-user connector. */
  user?: UserAttributes;
}

export function digest(value: unknown): string {
  return hash('sha256', canonicalJson(value), 'base64url').slice(0, 27);
}

/** The values that a template may read. A name that it merely mentions counts too, to be safe. */
function mentioned(values: object, templates: string): [string, unknown][] {
  return Object.entries(values).filter(([name]) => templates.includes(name));
}

/** A host may vouch for one user with different attributes, and the server may then list other tools. */
export function listingTarget(
  project: ProjectState,
  { id, spec }: StoredConnector,
  user?: UserAttributes,
): ListingTarget {
  const target = { orgId: project.orgId, projectId: project.id, connectorId: id, holder: '' };
  if (!spec.perUser || !user) return target;
  const read = mentioned(user, [...Object.values(spec.headers), spec.token].join(' '));
  const holder = read.length > 0 ? `${user.id} ${digest(Object.fromEntries(read))}` : user.id;
  return { ...target, holder, user };
}

export function targetKey({
  connectorId,
  holder,
}: Pick<ListingTarget, 'connectorId' | 'holder'>): string {
  return `${connectorId} ${holder}`;
}

/** All that decides how a connector's server is reached. It holds secrets: compare it, and keep it nowhere. */
export function wiringOf(project: ProjectState, connector: StoredConnector): string {
  const { driver, url, auth, token, tokenHeader, oauth, headers, liveUpdates, sampling } =
    connector.spec;
  const settings = canonicalJson([
    driver,
    url,
    auth,
    token,
    tokenHeader,
    oauth,
    headers,
    liveUpdates,
    sampling,
  ]);
  const values = [
    Object.fromEntries(mentioned(project.env, settings)),
    project.sealedOf(connector),
  ];
  return settings + canonicalJson([values, project.isLive(connector)]);
}
