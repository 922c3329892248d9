import { authOf } from '#contracts';
import { termsFor } from '#mcp/oauth';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import type { GrantRow } from '../grants/grant.store.ts';
import { summaryOf } from '../grants/own-accounts.ts';
import type { RegistrationEntity } from '../grants/registration.entity.ts';
import type { GrantType, OAuthClientType } from './connection.types.ts';

export function grantNode(row: GrantRow): GrantType {
  const { accountId, name, userId, wantedScopes, connectedAt, problem } = row;
  const { lapsesAt, ...summary } = summaryOf(row);
  return {
    ...summary,
    ...{ accountId, name, userId, wantedScopes, connectedAt, problem },
    lapsesAt: lapsesAt === undefined ? undefined : new Date(lapsesAt),
    connectedBy: row.consenter,
    connectedByRemovedUser: authOf(row).needsConsent && !userId && row.connectedBy === null,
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
