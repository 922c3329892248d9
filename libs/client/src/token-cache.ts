import { GangwayError, type TokenReply } from '#contracts';
import { hasCode, requestJson } from './http.ts';
import { within } from './silence.ts';

/** Gives the reply of the control plane's token endpoint, unchanged. */
export type TokenSource = () => Promise<TokenReply>;

/** The share of a token's life after which it is replaced. */
const renewAt = 0.8;
/** Every request waits for a renewal, so one that hangs is given up. */
const renewalMs = 30_000;

/** The user that a JWT stands for. A personal token does not say. */
function userOf({ access_token }: TokenReply): string | undefined {
  const claims = access_token.split('.')[1];
  if (!claims) return undefined;
  return (JSON.parse(atob(claims.replaceAll('-', '+').replaceAll('_', '/'))) as { sub?: string })
    .sub;
}

/** Each anonymous token is a new visitor, until the runtime has seen it with the one before. */
async function continued(token: TokenReply, previous: TokenReply): Promise<TokenReply | undefined> {
  if (token.runtime_url !== previous.runtime_url) return undefined;
  try {
    return await requestJson(`${token.runtime_url}/v1/visits/continue`, {
      method: 'POST',
      silenceMs: renewalMs,
      headers: { authorization: `Bearer ${token.access_token}` },
      body: { previous_token: previous.access_token },
    });
  } catch (error) {
    if (hasCode(error, 'not_found')) return undefined;
    throw error;
  }
}

/** Holds one token, and asks for the next one once however many requests wait for it. */
export class TokenCache {
  readonly #source: TokenSource;
  readonly #onUserChanged: () => void;
  #held?: { token: TokenReply; until: number };
  #renewal?: Promise<TokenReply>;

  constructor(source: TokenSource, onUserChanged: () => void) {
    this.#onUserChanged = onUserChanged;
    this.#source = source;
  }

  async get(): Promise<TokenReply> {
    if (this.#held && Date.now() < this.#held.until) return this.#held.token;
    return (this.#renewal ??= this.#renew().finally(() => (this.#renewal = undefined)));
  }

  /** A late report about a token that was already replaced changes nothing. */
  refused(token: TokenReply): void {
    if (this.#held?.token === token) this.#held.until = 0;
  }

  async #renew(): Promise<TokenReply> {
    let token = await within(Promise.resolve(this.#source()), { ms: renewalMs });
    if (!token?.access_token || !token.runtime_url) {
      throw new GangwayError(
        'invalid_request',
        'getToken must give the whole reply of the token endpoint: {access_token, expires_in, runtime_url}.',
      );
    }
    const previous = this.#held?.token;
    if (previous && userOf(previous) !== userOf(token))
      token = (await continued(token, previous)) ?? token;
    this.#held = { token, until: Date.now() + token.expires_in * 1000 * renewAt };
    if (previous && userOf(previous) !== userOf(token)) this.#onUserChanged();
    return token;
  }
}
