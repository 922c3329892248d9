import { Inject, Injectable } from '@nestjs/common';
import { CompactSign, errors, jwtVerify } from 'jose';
import { LRUCache } from 'lru-cache';
import {
  GangwayError,
  tokenAlgorithm,
  tokenAudience,
  type TokenClaims,
  type TokenReply,
} from '#contracts';
import { claimsOf, type ControlPlaneSettings, SETTINGS } from '#server';
import type { Subject } from '../../platform/permissions/principal.ts';
import { SigningKeys } from './signing-keys.ts';

export const defaultTokenSeconds = 600;

/** Issues and checks the short-lived JWTs that stand for a user at a runtime. */
@Injectable()
export class RuntimeTokens {
  private readonly verified = new LRUCache<string, TokenClaims>({
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: (_claims, token) => token.length,
  });

  constructor(
    @Inject(SETTINGS) private readonly settings: ControlPlaneSettings,
    private readonly keys: SigningKeys,
  ) {}

  async issue(subject: Subject, seconds = defaultTokenSeconds): Promise<TokenReply> {
    const token = await this.sign(
      subject,
      tokenAudience[subject.client ? 'client' : 'user'],
      seconds,
    );
    return { access_token: token, expires_in: seconds, runtime_url: this.settings.runtime_url };
  }

  issueForRun(subject: Subject, run: string, seconds: number): Promise<string> {
    return this.sign({ ...subject, run }, tokenAudience.run, seconds);
  }

  /** Accepts a token of any audience. */
  async verify(token: string): Promise<TokenClaims> {
    const known = this.verified.get(token);
    if (known && known.exp * 1000 > Date.now()) return known;
    const claims = await this.read(token, Object.values(tokenAudience));
    this.verified.set(token, claims);
    return claims;
  }

  /** Accepts a user's token or their client's, until `graceSeconds` after it has expired. */
  verifyUser(token: string, graceSeconds = 0): Promise<TokenClaims> {
    return this.read(token, [tokenAudience.user, tokenAudience.client], graceSeconds);
  }

  private async read(token: string, audience: string[], clockTolerance = 0): Promise<TokenClaims> {
    const { find } = await this.keys.keySet();
    await jwtVerify(token, find, {
      algorithms: [tokenAlgorithm],
      issuer: this.settings.public_url,
      audience,
      clockTolerance,
    }).catch((cause: unknown) => {
      const state = cause instanceof errors.JWTExpired ? 'has expired' : 'is not valid';
      throw new GangwayError('unauthenticated', `The access token ${state}. Get a new one.`);
    });
    const { sub, org, project, scopes, attributes, limited, credential, client, run, exp } =
      claimsOf(token);
    return { sub, org, project, scopes, attributes, limited, credential, client, run, exp };
  }

  private async sign(
    subject: Omit<TokenClaims, 'exp'>,
    audience: string,
    seconds: number,
  ): Promise<string> {
    const now = Date.now();
    const { signers } = await this.keys.keySet();
    const { kid, key } = signers.find(({ signsFrom }) => signsFrom <= now) ?? signers.at(-1)!;
    const claims = { ...subject, exp: Math.ceil(now / 1000) + seconds };
    const issued = { iss: this.settings.public_url, aud: audience, iat: Math.floor(now / 1000) };
    // `SignJWT` clones its claims, which an attribute's exact number does not allow.
    const token = await new CompactSign(Buffer.from(JSON.stringify({ ...claims, ...issued })))
      .setProtectedHeader({ alg: tokenAlgorithm, kid })
      .sign(key);
    this.verified.set(token, claims);
    return token;
  }
}
