import { canonicalJson, listsPerUser, type UserAttributes } from '#contracts';
import type { ProjectState, StoredConnector } from '../../projects/resources/project-state.ts';
import { firstAccount } from '../targets/account.ts';
import { digest } from '../tools/content.ts';

/** One listing of one connector. It holds no project state, since it may wait in a queue. */
export interface ListingTarget {
  orgId: string;
  projectId: string;
  connectorId: string;
  /** Tells the connector's listings apart. Empty for the one that everyone shares. */
  identity: string;
  accountId?: string;
  /** Whose credentials to list with, on a per-user connector. */
  user?: UserAttributes;
  /** An admin has asked, so as to choose among the tools before anyone gets them. */
  whileDisabled?: boolean;
}

/** The values that a template may read. A name that it merely mentions counts too, to be safe. */
function mentioned(values: object, templates: string): [string, unknown][] {
  return Object.entries(values).filter(([name]) => templates.includes(name));
}

/** A host may vouch for one user with different attributes, and the server may then list other tools. */
export function listingTarget(
  project: ProjectState,
  connector: StoredConnector,
  user?: UserAttributes,
  ownAccountId?: string,
): ListingTarget {
  const { id, spec } = connector;
  const target = { orgId: project.orgId, projectId: project.id, connectorId: id, identity: '' };
  if (!listsPerUser(spec) || !user) return target;
  const read = mentioned(user, [...Object.values(spec.headers), spec.token].join(' '));
  const accountId = ownAccountId ?? firstAccount(id, user.id).accountId;
  const identity = read.length > 0 ? `${accountId} ${digest(Object.fromEntries(read))}` : accountId;
  return { ...target, identity, accountId, user };
}

export function targetKey({
  connectorId,
  identity,
}: Pick<ListingTarget, 'connectorId' | 'identity'>): string {
  return `${connectorId} ${identity}`;
}

/** All that decides how a connector's server is reached. It holds secrets: compare it, and keep it nowhere. */
export function wiringOf(project: ProjectState, connector: StoredConnector): string {
  const { url, auth, token, tokenHeader, oauth, headers, liveUpdates, sampling } = connector.spec;
  const { openapi, openapiDigest, operations } = connector.spec;
  const { tlsCertificate, tlsPrivateKey, tlsCa, command, args, env, cwd } = connector.spec;
  const settings = canonicalJson([
    [openapi, openapiDigest, operations],
    url,
    auth,
    token,
    tokenHeader,
    oauth,
    headers,
    liveUpdates,
    sampling,
    [tlsCertificate, tlsPrivateKey, tlsCa],
    [command, args, env, cwd],
  ]);
  const values = [
    Object.fromEntries(mentioned(project.env, settings)),
    project.sealedOf(connector),
  ];
  return (
    settings + canonicalJson([values, project.isLive(connector), project.servesApps(connector)])
  );
}
