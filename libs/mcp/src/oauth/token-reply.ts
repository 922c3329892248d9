import { decodeJwt, type JWTPayload } from 'jose';
import { GangwayError, isJsonObject, type JsonObject } from '#contracts';
import { describeError, type Reply, scopesOf, textOf } from './reply.ts';

export interface Tokens {
  accessToken: string;
  refreshToken?: string;
  idToken?: string;
  /** Absent when the reply names none, which means those that were asked for. */
  scopes?: string[];
  /** Absent when unknown: invented lives, long or short, both break real providers. */
  lifeMs?: number;
  /** The life was read from the token itself, and is only a hint. */
  lifeIsGuess: boolean;
}

/**
 * `temporary`: an outage. `revoked`: the grant is over. `client`: the client was not accepted.
 * `refused`: any other OAuth error, which proves nothing about the grant.
 */
export type FailureKind = 'temporary' | 'revoked' | 'client' | 'refused';

const errorCodeOf = {
  temporary: 'unreachable',
  revoked: 'auth_expired',
  client: 'config_error',
  refused: 'config_error',
} as const;

export class TokenFailure extends GangwayError {
  readonly kind: FailureKind;
  /** The provider's `error`. */
  readonly oauthError?: string;
  readonly retryAfterMs?: number;

  constructor(kind: FailureKind, message: string, reply?: Reply) {
    super(errorCodeOf[kind], message);
    this.kind = kind;
    this.oauthError = textOf(reply?.fields.error);
    this.retryAfterMs = reply?.retryAfterMs;
  }
}

/** RFC 6749's codes, and what providers send in their place. */
const codes: Record<Exclude<FailureKind, 'refused'>, string[]> = {
  revoked: [
    'invalid_grant',
    'bad_refresh_token',
    'invalid_refresh_token',
    'token_revoked',
    'token_expired',
  ],
  client: [
    'invalid_client',
    'unauthorized_client',
    'incorrect_client_credentials',
    'invalid_client_id',
    'bad_client_secret',
  ],
  temporary: [
    'server_error',
    'temporarily_unavailable',
    'slow_down',
    'internal_error',
    'fatal_error',
    'service_unavailable',
    'request_timeout',
    'ratelimited',
  ],
};

/** All are sent as `Bearer`. A type such as DPoP needs proofs that Gangway does not make. */
const bearerTypes = ['bearer', 'user', 'bot'];
const longestLifeMs = 10 * 365 * 86_400_000;

/** The claims of a token that came straight from the provider, if it is a JWT. */
export function claimsOf(token = ''): JWTPayload {
  try {
    return decodeJwt(token);
  } catch {
    return {};
  }
}

function kindOf({ temporary, fields }: Reply): FailureKind {
  const error = textOf(fields.error)?.toLowerCase();
  // A refusal with no OAuth error is a gateway's or a firewall's, not the provider's verdict.
  if (temporary || !error) return 'temporary';
  const kinds = Object.keys(codes) as (keyof typeof codes)[];
  return kinds.find((kind) => codes[kind].includes(error)) ?? 'refused';
}

function lifeOf(fields: JsonObject, accessToken: string): Pick<Tokens, 'lifeMs' | 'lifeIsGuess'> {
  const stated = Number(fields.expires_in) * 1000;
  const lifeMs = stated > 0 ? stated : Number(claimsOf(accessToken).exp) * 1000 - Date.now();
  return {
    lifeMs: lifeMs > 0 && lifeMs < longestLifeMs ? lifeMs : undefined,
    lifeIsGuess: !(stated > 0),
  };
}

/** Reads the reply to any token request. Success is an access token and no error, whatever the status. */
export function readTokens(host: string, reply: Reply, secrets: string[]): Tokens | TokenFailure {
  const person = reply.fields.authed_user;
  // Where a reply has a bot's token and the person's, the person's is the one that was asked for.
  const fields = isJsonObject(person) && textOf(person.access_token) ? person : reply.fields;
  const accessToken = textOf(fields.access_token);
  if (!reply.ok || reply.fields.error || !accessToken) {
    const why = describeError(reply.fields, secrets) ?? `status ${reply.status}`;
    return new TokenFailure(kindOf(reply), `${host} gave no token (${why}).`, reply);
  }
  const type = textOf(fields.token_type)?.toLowerCase() ?? 'bearer';
  if (!bearerTypes.includes(type) || !/^[ -~]+$/.test(accessToken)) {
    return new TokenFailure('refused', `${host} gave a token that is not a bearer token.`);
  }
  const scopes = scopesOf(fields.scope);
  return {
    accessToken,
    refreshToken: textOf(fields.refresh_token),
    idToken: textOf(reply.fields.id_token),
    scopes: scopes.length > 0 ? scopes : undefined,
    ...lifeOf(fields, accessToken),
  };
}
