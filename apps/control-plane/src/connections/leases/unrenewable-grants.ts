import { Inject, Injectable } from '@nestjs/common';
import { hasDocument } from '#contracts';
import { Drivers } from '#drivers';
import { tokenDeadlineMs } from '#mcp/oauth';
import { type Settings, SETTINGS } from '#server';
import type { GrantEntity } from '../grants/grant.entity.ts';
import { GrantStore } from '../grants/grant.store.ts';
import { backOff, hasPassed } from '../grants/schedule.ts';
import { TokenEndpoints } from '../grants/token-endpoints.ts';
import { impersonalHeaders } from '../targets/headers.ts';
import { type Target, urlOf } from '../targets/target.ts';

/**
 * Takes the place of a refresh if the provider gave no refresh token. One 401 does not prove that
 * the token is dead, so the server is asked again, and the token is kept until it lapses.
 */
@Injectable()
export class UnrenewableGrants {
  constructor(
    private readonly store: GrantStore,
    private readonly endpoints: TokenEndpoints,
    private readonly drivers: Drivers,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async check(target: Target, grant: GrantEntity): Promise<'lapsed' | 'refused' | 'confirmed'> {
    if (hasPassed(grant.usableUntil)) {
      const problem = 'The access token has ended, and the provider gave no refresh token.';
      await this.store.end(grant, problem);
      return 'lapsed';
    }
    const tokens = this.store.open(grant)!;
    const verdict = await this.askServer(target, tokens.accessToken);
    if (verdict === 'refused' || (verdict === 'unknown' && grant.state === 'needs_reconnect')) {
      const problem =
        'The server refuses the access token, and the provider gave no refresh token.';
      await this.store.update(grant, { ...backOff(grant), state: 'needs_reconnect', problem });
      return 'refused';
    }
    // Writing the tokens gives them a new version, which earns the refused call one more try.
    await this.store.update(grant, {
      tokens: this.store.seal(grant, tokens),
      state: 'connected',
      sweepAt: grant.usableUntil,
      failures: 0,
      retryAt: null,
      problem: null,
    });
    return 'confirmed';
  }

  private async askServer(
    target: Target,
    accessToken: string,
  ): Promise<'accepted' | 'refused' | 'unknown'> {
    const { project, connector } = target;
    // No request to a REST API is known to be harmless and open to every good token.
    if (hasDocument(connector.spec)) return 'unknown';
    const headers = impersonalHeaders(project, connector);
    const endpoint = {
      http: this.endpoints.http(target),
      url: urlOf(target),
      headers: { ...headers, authorization: `Bearer ${accessToken}` },
      connectTimeoutMs: Math.min(connector.spec.connectTimeoutMs, tokenDeadlineMs),
    };
    const outcome = await this.drivers.of(connector.spec).list(endpoint, this.settings.limits);
    if ('listing' in outcome) return 'accepted';
    return outcome.failure.refusal?.status === 401 ? 'refused' : 'unknown';
  }
}
