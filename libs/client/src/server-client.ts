import type { TokenReply, TokenRequest } from '#contracts';
import { encode } from './encode.ts';
import { requestJson } from './http.ts';
import { RuntimeClient } from './runtime-client.ts';

export interface ServerClientOptions {
  /** The control plane's URL. */
  url: string;
  org: string;
  project: string;
  serviceToken: string;
}

/** For a host's backend. The service token can act as any embedded user: keep it out of browsers. */
export class ServerClient {
  readonly #projectUrl: string;
  readonly #headers: Record<string, string>;

  constructor({ url, org, project, serviceToken }: ServerClientOptions) {
    this.#projectUrl = new URL(encode`/v1/orgs/${org}/projects/${project}`, url).href;
    this.#headers = { authorization: `Bearer ${serviceToken}` };
  }

  /** A short-lived token for one of the host's users. Pass the whole reply to the browser. */
  createToken(request: TokenRequest): Promise<TokenReply> {
    return requestJson(`${this.#projectUrl}/tokens`, {
      method: 'POST',
      headers: this.#headers,
      body: request,
    });
  }

  /** A client that acts as this user, with the scope `invoke` unless `scopes` says otherwise. */
  asUser(user: TokenRequest): RuntimeClient {
    return new RuntimeClient({ getToken: () => this.createToken({ scopes: ['invoke'], ...user }) });
  }
}
