import { type TokenEndpoint, TokenFailure, type Tokens } from '#mcp/oauth';
import type { GrantEntity } from '../grants/grant.entity.ts';

/** New tokens, with what else the grant must record of them. */
export interface Renewal
  extends
    Pick<GrantEntity, 'scopes'>,
    Partial<Pick<GrantEntity, 'requestedScopes' | 'wantedScopes'>> {
  tokens: Tokens;
}

/**
 * The client credentials grant, with the connector's own scopes and those that its server has asked
 * for. If the provider refuses, it tries again without the new ones, and then with only its own, so
 * that one bad scope does not stop every tool. A refused scope still counts as requested.
 */
export async function machineTokens(
  endpoint: TokenEndpoint,
  grant: GrantEntity,
  own: string[],
  maxScopes?: string[],
): Promise<Renewal> {
  const wanted = grant.wantedScopes.filter(
    (scope) => !own.includes(scope) && (maxScopes?.includes(scope) ?? true),
  );
  const requestedScopes = [...own, ...wanted];
  for (let more = wanted; ;) {
    try {
      const tokens = await endpoint.clientCredentials([...own, ...more]);
      const scopes = tokens.scopes ?? [...own, ...more];
      return { tokens, scopes, requestedScopes, ...(more !== wanted && { wantedScopes: more }) };
    } catch (error) {
      if (more.length === 0 || !(error instanceof TokenFailure) || error.kind === 'temporary')
        throw error;
      const held = more.filter((scope) => grant.scopes.includes(scope));
      more = held.length < more.length ? held : [];
    }
  }
}
