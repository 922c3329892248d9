import { bearer, readReply, sendJson, succeeded } from './http.ts';

interface RequestOptions {
  /** Another runtime than the stack's first. */
  runtime?: { url: string };
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** Someone with a runtime token. */
export class TestUser {
  readonly token: string;
  readonly runtimeUrl: string;

  constructor({ access_token, runtime_url }: { access_token: string; runtime_url: string }) {
    this.token = access_token;
    this.runtimeUrl = runtime_url;
  }

  /** Not known for a personal token. */
  get id(): string {
    return JSON.parse(Buffer.from(this.token.split('.')[1], 'base64url').toString()).sub;
  }

  fetch(
    method: string,
    path: string,
    body?: unknown,
    { runtime, headers, signal }: RequestOptions = {},
  ) {
    const url = (runtime?.url ?? this.runtimeUrl) + path;
    return sendJson(method, url, body, { headers: { ...bearer(this.token), ...headers }, signal });
  }

  request(method: string, path: string, body?: unknown, options?: RequestOptions) {
    return readReply(this.fetch(method, path, body, options));
  }

  invoke(path: string, args: object = {}, options?: RequestOptions) {
    return this.request('POST', '/v1/invoke', { path, arguments: args }, options);
  }

  async tools(agent?: string, options?: RequestOptions) {
    return succeeded(
      await this.request('GET', `/v1/tools${agent ? `?agent=${agent}` : ''}`, undefined, options),
    );
  }
}
