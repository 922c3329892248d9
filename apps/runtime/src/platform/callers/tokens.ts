import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { createLocalJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { LRUCache } from 'lru-cache';
import { GangwayError, tokenAlgorithm, tokenAudience, tokenPrefix } from '#contracts';
import { credentialEnded } from '#contracts/internal';
import { claimsOf } from '#server';
import { ControlPlane } from '../control-plane/control-plane.ts';
import { FeedCache } from '../control-plane/feed-cache.ts';
import { Feed } from '../control-plane/feed.ts';
import { type Identity, identityOf } from './caller.ts';

const keyTags = ['keys'];
const maxTokens = 20_000;
/** Tokens with an unknown key id cause at most one request for the keys in this time. */
const keyRefetchMs = 250;
const maxExchangeAgeMs = 60_000;

function refusal(error: unknown): unknown {
  if (!(error instanceof errors.JOSEError)) return error;
  return new GangwayError(
    'unauthenticated',
    error instanceof errors.JWTExpired
      ? 'The access token has expired. Get a new one.'
      : 'The access token is not valid. Get one from the control plane.',
  );
}

/** Turns a bearer token into an identity: a runtime JWT by its signature, a personal one by trade. */
@Injectable()
export class Tokens {
  private readonly keys: FeedCache<JWTVerifyGetKey>;
  private readonly verified: FeedCache<Identity>;
  private readonly exchanged: FeedCache<Identity>;
  /** When each credential ends, in milliseconds since the epoch. */
  private readonly ends: FeedCache<number>;
  /** Whose a personal token is, which must be known before an exchange for it can be cached. */
  private readonly ownerTags = new LRUCache<string, readonly string[]>({ max: maxTokens });
  private keysDropped?: Promise<void>;

  constructor(
    private readonly controlPlane: ControlPlane,
    feed: Feed,
  ) {
    const lifeMs = ({ expiresAt }: Identity): number => expiresAt - Date.now();
    this.keys = new FeedCache(feed, { max: 1 });
    this.verified = new FeedCache(feed, { max: maxTokens, ttlMs: lifeMs });
    this.ends = new FeedCache(feed, { max: maxTokens });
    this.exchanged = new FeedCache(feed, {
      max: maxTokens,
      ttlMs: (identity) => Math.min(lifeMs(identity) / 2, maxExchangeAgeMs),
    });
  }

  async identify(token: string): Promise<Identity> {
    const identity = await this.read(token);
    if (await this.hasEnded(identity)) throw credentialEnded();
    return identity;
  }

  /** Whether the session, personal token or service token that it came from is over. */
  async hasEnded({ credential, token }: Identity): Promise<boolean> {
    if (!credential) return false;
    const end = await this.ends.get(credential.key, credential.tags, async () => {
      const askedAt = Date.now();
      const { lastsMs } = await this.controlPlane.call('tokens.credential', { token });
      return askedAt + (lastsMs ?? Infinity);
    });
    return end <= Date.now();
  }

  private read(token: string): Promise<Identity> {
    if (token.startsWith(tokenPrefix.personal)) {
      const tags = this.ownerTags.get(token);
      const exchange = (): Promise<Identity> => this.exchange(token);
      return tags ? this.exchanged.get(token, tags, exchange) : exchange();
    }
    return this.verified.get(token, keyTags, () => this.verify(token));
  }

  private async exchange(personalToken: string): Promise<Identity> {
    const reply = await this.controlPlane.call('tokens.exchange', { personalToken });
    const identity = await this.verify(reply.access_token);
    this.ownerTags.set(personalToken, [...identity.tags, ...keyTags]);
    return identity;
  }

  private async verify(token: string): Promise<Identity> {
    if (token.startsWith(tokenPrefix.service)) {
      throw new GangwayError(
        'unauthenticated',
        'A runtime takes no service token. Trade it for an access token at the control plane: POST /v1/orgs/{org}/projects/{project}/tokens.',
      );
    }
    await jwtVerify(token, this.signingKey, {
      algorithms: [tokenAlgorithm],
      audience: [tokenAudience.user, tokenAudience.client],
      requiredClaims: ['exp', 'sub'],
    }).catch((error: unknown) => Promise.reject(refusal(error)));
    return identityOf(token, claimsOf(token));
  }

  /** A token can arrive before the feed has announced the key that signed it. */
  private readonly signingKey: JWTVerifyGetKey = async (header, token) => {
    try {
      return await (
        await this.keySet()
      )(header, token);
    } catch (error) {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
      await (this.keysDropped ??= sleep(keyRefetchMs).then(() => {
        this.keys.clear();
        this.keysDropped = undefined;
      }));
      return (await this.keySet())(header, token);
    }
  };

  private keySet(): Promise<JWTVerifyGetKey> {
    return this.keys.get('keys', keyTags, async () =>
      createLocalJWKSet(await this.controlPlane.signingKeys()),
    );
  }
}
