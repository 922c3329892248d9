import { hash } from 'node:crypto';
import { canonicalJson, type RuntimeScope, type TokenClaims } from '#contracts';
import { credentialKey, credentialTags } from '#contracts/internal';
import type { Holder } from '#server';

/** Whom a verified token stands for. */
export interface Identity {
  orgId: string;
  projectId: string;
  userId: string;
  scopes: RuntimeScope[];
  client?: TokenClaims['client'];
  /** A JWT that the control plane accepts for this user. It is never sent anywhere else. */
  token: string;
  /** Milliseconds since the epoch. */
  expiresAt: number;
  /** Names the project, the user, and their client or the attributes that a host gave, for caches. */
  key: string;
  /** The ids whose changes make anything cached for this user stale. */
  tags: readonly string[];
  /** Names what the token came from, and ends with. */
  credential?: { key: string; tags: readonly string[] };
}

export interface Caller extends Identity {
  requestId: string;
}

/** Whose share of a pool their work counts towards. */
export function holderOf({ orgId, userId }: Pick<Identity, 'orgId' | 'userId'>): Holder {
  return [orgId, userId];
}

export function identityOf(token: string, claims: TokenClaims): Identity {
  const { sub, org, project, scopes, attributes, credential, client, exp } = claims;
  const said = client ? [client] : (attributes ?? {});
  return {
    orgId: org,
    projectId: project,
    userId: sub,
    scopes,
    client,
    token,
    expiresAt: exp * 1000,
    key: `${project}:${sub}:${hash('sha256', canonicalJson(said), 'base64url')}`,
    tags: [...credentialTags(claims), sub],
    credential: credential && { key: credentialKey(claims), tags: credentialTags(claims) },
  };
}
