import { GangwayError, type TokenReply } from '#contracts';

/** Gives the reply of the control plane's token endpoint, unchanged. */
export type TokenSource = () => Promise<TokenReply>;

/** The share of a token's life after which it is replaced. */
const renewAt = 0.8;

/** Holds one token, and asks for the next one once however many requests wait for it. */
export class TokenCache {
  readonly #source: TokenSource;
  #held?: { token: TokenReply; until: number };
  #renewal?: Promise<TokenReply>;

  constructor(source: TokenSource) {
    this.#source = source;
  }

  async get(): Promise<TokenReply> {
    if (this.#held && Date.now() < this.#held.until) return this.#held.token;
    return (this.#renewal ??= this.#renew().finally(() => (this.#renewal = undefined)));
  }

  /** A late report about a token that was already replaced changes nothing. */
  refused(token: TokenReply): void {
    if (this.#held?.token === token) this.#held = undefined;
  }

  async #renew(): Promise<TokenReply> {
    const token = await this.#source();
    if (!token?.access_token || !token.runtime_url) {
      throw new GangwayError(
        'invalid_request',
        'getToken must give the whole reply of the token endpoint: {access_token, expires_in, runtime_url}.',
      );
    }
    this.#held = { token, until: Date.now() + token.expires_in * 1000 * renewAt };
    return token;
  }
}
