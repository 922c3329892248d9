import { randomBytes } from 'node:crypto';
import type { TokenAuthMethod } from '#contracts';
import type { EgressClient } from '#egress';
import { authenticate, type OAuthClient, otherAuthMethod } from './client-authentication.ts';
import type { OAuthProvider } from './discovery.ts';
import { ask, type Reply } from './reply.ts';
import type { Terms } from './terms.ts';
import { readTokens, TokenFailure, type Tokens } from './token-reply.ts';

/** For one operation with its second tries. It is long, since giving up can lose a rotated token. */
export const tokenDeadlineMs = 25_000;
const revocationDeadlineMs = 4000;
const secretParams = ['refresh_token', 'code', 'code_verifier', 'client_assertion'];

type Params = Record<string, string | undefined>;
type Outcome = Tokens | TokenFailure;

function orThrow(outcome: Outcome): Tokens {
  if (outcome instanceof TokenFailure) throw outcome;
  return outcome;
}

function isAboutForm(outcome: Outcome, ...errors: string[]): boolean {
  return (
    outcome instanceof TokenFailure &&
    outcome.kind !== 'temporary' &&
    ['invalid_request', ...errors].includes(outcome.oauthError ?? '')
  );
}

/**
 * One client's requests to a provider. A request is repeated only in another form, and only after
 * a refusal that spent nothing. A provider's answer is thrown as a `TokenFailure`.
 */
export class TokenEndpoint {
  readonly #http: EgressClient;
  readonly #provider: OAuthProvider;
  readonly #client: OAuthClient;
  readonly #terms: Terms;
  readonly #methodIsFixed: boolean;
  /** The forms that last worked, for the caller to remember. */
  readonly forms: { method: TokenAuthMethod; scopeOnRefresh: boolean };

  constructor(
    http: EgressClient,
    provider: OAuthProvider,
    client: OAuthClient & { methodIsFixed?: boolean },
    terms: Terms,
  ) {
    this.#http = http;
    this.#provider = provider;
    this.#client = client;
    this.#terms = terms;
    this.#methodIsFixed = client.methodIsFixed ?? false;
    this.forms = { method: client.method, scopeOnRefresh: terms.scopeOnRefresh };
  }

  async exchange(code: string, verifier: string, redirectUri: string): Promise<Tokens> {
    const params = { code, code_verifier: verifier, redirect_uri: redirectUri };
    return orThrow(await this.#request({ grant_type: 'authorization_code', ...params }));
  }

  async clientCredentials(scopes: string[]): Promise<Tokens> {
    const params = { grant_type: 'client_credentials', scope: scopes.join(' ') };
    return orThrow(await this.#request({ ...this.#terms.params, ...params }));
  }

  /** `scopes` are those that were requested: replaying the granted list fails at some providers. */
  async refresh(refreshToken: string, scopes: string[]): Promise<Tokens> {
    const signal = AbortSignal.timeout(tokenDeadlineMs);
    const send = (withScope: boolean) => {
      const scope = withScope ? scopes.join(' ') : undefined;
      return this.#request(
        { grant_type: 'refresh_token', refresh_token: refreshToken, scope },
        signal,
      );
    };
    const first = await send(this.forms.scopeOnRefresh);
    if (scopes.length === 0 || !isAboutForm(first, 'invalid_scope')) return orThrow(first);
    const tokens = orThrow(await send(!this.forms.scopeOnRefresh));
    this.forms.scopeOnRefresh = !this.forms.scopeOnRefresh;
    return tokens;
  }

  /** Offers a code that was never issued. A provider that knows the client objects to the code. */
  async knowsClient(redirectUri: string): Promise<boolean> {
    const nonsense = randomBytes(32).toString('base64url');
    return this.exchange(nonsense, nonsense, redirectUri).then(
      () => true,
      (error) => !(error instanceof TokenFailure && error.oauthError === 'invalid_client'),
    );
  }

  /** RFC 7009. Never throws. */
  async revoke(
    tokens: Pick<Tokens, 'accessToken' | 'refreshToken'>,
  ): Promise<'revoked' | 'failed' | 'unsupported'> {
    const url = this.#provider.revocationEndpoint;
    if (!url) return 'unsupported';
    const signal = AbortSignal.timeout(revocationDeadlineMs);
    const revoke = (token: string, hint: string) =>
      this.#post(url, { token, token_type_hint: hint }, this.forms.method, signal).then(
        ({ reply: { ok, fields } }) => ok && !fields.error,
        () => false,
      );
    const refresh = tokens.refreshToken && (await revoke(tokens.refreshToken, 'refresh_token'));
    const access = await revoke(tokens.accessToken, 'access_token');
    // Many providers cannot revoke an access token, which soon lapses anyway.
    return (refresh ?? access) ? 'revoked' : 'failed';
  }

  async #request(params: Params, signal = AbortSignal.timeout(tokenDeadlineMs)): Promise<Outcome> {
    const url = this.#provider.tokenEndpoint;
    const { resource, params: extra } = this.#terms;
    const send = async (method: TokenAuthMethod) => {
      const all = { audience: extra.audience, ...params, resource };
      const { reply, secrets } = await this.#post(url, all, method, signal);
      return { status: reply.status, outcome: readTokens(new URL(url).host, reply, secrets) };
    };

    const { status, outcome } = await send(this.forms.method);
    if (!(outcome instanceof TokenFailure)) return outcome;
    const other = otherAuthMethod({ ...this.#client, method: this.forms.method });
    const bareRefusal = status === 401 && !outcome.oauthError;
    const aboutClient = outcome.kind === 'client' || bareRefusal;
    if (!other || this.#methodIsFixed || !(aboutClient || isAboutForm(outcome))) return outcome;

    const second = (await send(other)).outcome;
    if (second instanceof TokenFailure) {
      // A complaint about the method that the provider never takes must not hide its real answer.
      return second.kind === 'client' && !aboutClient ? outcome : second;
    }
    this.forms.method = other;
    return second;
  }

  async #post(
    url: string,
    params: Params,
    method: TokenAuthMethod,
    signal: AbortSignal,
  ): Promise<{ reply: Reply; secrets: string[] }> {
    const credentials = await authenticate({ ...this.#client, method }, this.#provider);
    const body = new URLSearchParams();
    for (const [name, value] of Object.entries({ ...params, ...credentials.params })) {
      if (value) body.set(name, value);
    }
    const headers = { ...credentials.headers, 'content-type': 'application/x-www-form-urlencoded' };
    const request = { method: 'POST', headers, body: body.toString(), signal };
    const secrets = [
      ...secretParams.map((name) => body.get(name)),
      this.#client.secret,
      credentials.headers.authorization?.slice('Basic '.length),
    ].filter((secret) => secret != null);
    return { reply: await ask(this.#http, url, request), secrets };
  }
}
