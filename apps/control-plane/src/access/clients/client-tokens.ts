import { createHmac } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { type JsonObject, type McpServerAddress, tokenPrefix } from '#contracts';
import { hashToken, newToken } from '#crypto';
import { sameSecret, type ControlPlaneSettings, SETTINGS } from '#server';
import {
  type Authorization,
  AuthorizationStore,
} from '../../identity/clients/authorization.store.ts';
import { Authorizations, clientOf } from '../../identity/clients/authorizations.ts';
import { RuntimeTokens } from '../../identity/runtime-tokens/runtime-tokens.ts';
import { maxTokenSeconds } from '../../identity/runtime-tokens/signing-keys.ts';
import { Database } from '../../platform/database/database.ts';
import {
  agrees,
  clientScope,
  grantTypes,
  OAuthError,
  optional,
  requestedAddress,
  required,
} from './protocol.ts';

/** `family` is the secret that all refresh tokens of one authorization share. */
interface Renewal {
  found: Authorization;
  family: string;
  generation: number;
}

/**
 * Any node can work out the successor of a token that it is shown, so all who refresh with one get
 * the same. Neither the store nor an old token is enough for that.
 */
function refreshToken({ found, family, generation }: Renewal): string {
  const named = `${family}.${generation}`;
  return `${named}.${createHmac('sha256', found.salt).update(named).digest('base64url')}`;
}

const invalidGrant = (message: string): OAuthError => new OAuthError('invalid_grant', message);

function checkUse(found: Authorization, address: McpServerAddress): void {
  if (!found.inForce) throw invalidGrant('This access has expired or is suspended. Sign in again.');
  if (!agrees(address, { org: found.org, project: found.project, name: found.server }))
    throw new OAuthError('invalid_target', 'This access was given for another MCP server.');
}

/** The token and revocation endpoints, for a client that has been authenticated. */
@Injectable()
export class ClientTokens {
  constructor(
    @Inject(SETTINGS) private readonly settings: ControlPlaneSettings,
    private readonly database: Database,
    private readonly store: AuthorizationStore,
    private readonly authorizations: Authorizations,
    private readonly tokens: RuntimeTokens,
  ) {}

  async grant(clientId: string, params: URLSearchParams): Promise<JsonObject> {
    const type = required(params, 'grant_type');
    if (!grantTypes.includes(type))
      throw new OAuthError('unsupported_grant_type', `Use ${grantTypes.join(' or ')}.`);
    const address = requestedAddress(params, this.settings.runtime_url);
    // A replay is not thrown from within, which would undo the revocation.
    const renewal = await this.database.transaction(() =>
      type === 'refresh_token'
        ? this.refresh(clientId, params, address)
        : this.redeem(clientId, params, address),
    );
    if (!renewal) throw invalidGrant('It was used before, so the access has ended. Sign in again.');

    const { id, orgId, projectId, userId, memberId, server } = renewal.found;
    const accessToken = await this.tokens.issue(
      {
        ...{ sub: userId, org: orgId, project: projectId, scopes: [clientScope], limited: true },
        credential: { id, member: memberId },
        client: { ...clientOf(renewal.found), server },
      },
      maxTokenSeconds,
    );
    return {
      access_token: accessToken.access_token,
      token_type: 'Bearer',
      expires_in: accessToken.expires_in,
      refresh_token: refreshToken(renewal),
      scope: clientScope,
    };
  }

  /** Either kind of token ends the whole authorization. An unknown one is no error (RFC 7009). */
  async revoke(clientId: string, params: URLSearchParams): Promise<JsonObject> {
    const token = required(params, 'token');
    const claims = await this.tokens.verify(token).catch(() => undefined);
    const found = claims?.credential
      ? await this.store.find({ id: claims.credential.id })
      : (await this.read(token))?.found;
    if (found?.clientId === clientId) await this.authorizations.end(found, 'signed_out');
    return {};
  }

  private async redeem(
    clientId: string,
    params: URLSearchParams,
    address: McpServerAddress,
  ): Promise<Renewal | void> {
    const found = await this.store.find({ codeHash: hashToken(required(params, 'code')) });
    if (found?.clientId !== clientId) throw invalidGrant('This client was given no such code.');
    // S256 is the hash that tokens are stored by.
    if (!sameSecret(hashToken(required(params, 'code_verifier')), found.challenge))
      throw invalidGrant('The code_verifier does not fit the code_challenge.');
    const redirectUri = optional(params, 'redirect_uri');
    if (redirectUri && URL.parse(redirectUri)?.href !== found.redirectUri)
      throw invalidGrant('The redirect_uri is not the one that the code was sent to.');
    if (found.familyHash) return this.authorizations.end(found, 'code_reused');
    checkUse(found, address);
    return this.advance({ found, family: newToken(tokenPrefix.client), generation: 0 });
  }

  private async refresh(
    clientId: string,
    params: URLSearchParams,
    address: McpServerAddress,
  ): Promise<Renewal | void> {
    const shown = await this.read(required(params, 'refresh_token'));
    if (shown?.found.clientId !== clientId)
      throw invalidGrant('This refresh token is not valid, or was revoked. Sign in again.');
    const { found } = shown;
    const behind = found.generation - shown.generation;
    if (behind > found.inGrace) return this.authorizations.end(found, 'token_reused');
    checkUse(found, address);
    // A token is ahead of the store after a restore.
    return behind > 0 ? { ...shown, generation: found.generation } : this.advance(shown);
  }

  private async advance(renewal: Renewal): Promise<Renewal> {
    const generation = renewal.generation + 1;
    await this.store.advance(renewal.found.id, hashToken(renewal.family), generation);
    return { ...renewal, generation };
  }

  private async read(token: string): Promise<Renewal | undefined> {
    const [family = '', generation] = token.split('.');
    const found = await this.store.find({ familyHash: hashToken(family) });
    const shown = found && { found, family, generation: Number(generation) };
    return shown && sameSecret(token, refreshToken(shown)) ? shown : undefined;
  }
}
