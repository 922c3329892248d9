import { termsFor } from '#mcp/oauth';
import type { GrantEntity } from '../grants/grant.entity.ts';
import { summaryOf } from '../grants/grants.ts';
import type { RegistrationEntity } from '../grants/registration.entity.ts';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import type { GrantType, OAuthClientType } from './connection.types.ts';

export type GrantRow = GrantEntity & { consenter: string | null; auth: string };

/** Selects `GrantRow`s. The grants' alias is `g`. */
export const selectGrants = `
  SELECT g.*, coalesce(u.email, u.external_user_id) AS consenter, r.auth
  FROM grants g JOIN registrations r ON r.id = g.registration_id LEFT JOIN users u ON u.id = g.connected_by`;

export function grantNode(row: GrantRow): GrantType {
  const { holderId, userId, wantedScopes, connectedAt, problem } = row;
  const { lapsesAt, ...summary } = summaryOf(row);
  return {
    ...summary,
    ...{ holderId, userId, wantedScopes, connectedAt, problem },
    lapsesAt: lapsesAt === undefined ? undefined : new Date(lapsesAt),
    connectedBy: row.consenter,
    connectedByRemovedUser: row.auth === 'oauth_shared' && row.connectedBy === null,
  };
}

export function clientNode(
  { spec }: StoredConnector,
  registration: RegistrationEntity,
): OAuthClientType {
  const { provider, clientId, source, createdAt: registeredAt } = registration;
  const { issuer, tokenEndpoint } = provider;
  return {
    issuer,
    tokenEndpoint,
    clientId,
    source,
    registeredAt,
    scopes: termsFor(provider, spec.oauth).scopes,
  };
}
