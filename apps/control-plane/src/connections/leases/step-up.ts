import { GangwayError } from '#contracts';
import { parseChallenge } from '#mcp/oauth';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import type { GrantEntity } from '../grants/grant.entity.ts';

const maxWantedScopes = 64;

export function notPermitted({ spec }: StoredConnector): GangwayError {
  return new GangwayError(
    'forbidden',
    `${spec.displayName} refused this (403). The account that is used there lacks the permission.`,
  );
}

/** The scopes that a 403 asks for. It throws if there are none, or an admin does not allow them. */
export function challengedScopes(connector: StoredConnector, challenge?: string): string[] {
  const { insufficientScope, scopes } = parseChallenge(challenge);
  if (!insufficientScope || scopes.length === 0) throw notPermitted(connector);
  const { displayName, oauth } = connector.spec;
  const beyond = scopes.filter((scope) => oauth.maxScopes?.includes(scope) === false);
  if (beyond.length > 0) {
    throw new GangwayError(
      'forbidden',
      `${displayName} needs the scope ${beyond.join(', ')} for this. An admin can add it to oauth_max_scopes.`,
    );
  }
  return scopes;
}

/** Each scope is asked for once. Otherwise a server that is never satisfied would ask for ever. */
export function wereRequested(grant: GrantEntity, scopes: string[]): boolean {
  return scopes.every((scope) => grant.requestedScopes.includes(scope));
}

export function stillRefused({ spec }: StoredConnector, scopes: string[]): GangwayError {
  return new GangwayError(
    'forbidden',
    `${spec.displayName} still refuses this, though ${scopes.join(', ')} was asked for. ` +
      'The account may not be allowed that access there.',
  );
}

export function withWanted(grant: GrantEntity, scopes: string[]): string[] {
  return [...new Set([...scopes, ...grant.wantedScopes])].slice(0, maxWantedScopes);
}
