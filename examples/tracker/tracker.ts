import type { IncomingMessage, ServerResponse } from 'node:http';
import type Provider from 'oidc-provider';
import { sendJson } from '../loopback.ts';
import { serveMcp } from '../stateless-mcp.ts';
import {
  authorizationServer,
  interact,
  scopes,
  type AuthorizationOptions,
} from './authorization-server.ts';
import { TrackerState } from './state.ts';
import { trackerTools } from './tools.ts';

const metadataPath = '/.well-known/oauth-protected-resource/mcp';

export interface TrackerOptions extends AuthorizationOptions {
  /** Keeps keys, clients, grants and issues across restarts. */
  stateFile?: string;
}

/** A sample issue tracker: an MCP server at `/mcp`, and its authorization server on the same origin. */
export class Tracker {
  readonly url: string;
  readonly state: TrackerState;
  readonly provider: Provider;
  readonly #serveOAuth: ReturnType<Provider['callback']>;

  constructor(origin: string, options: TrackerOptions = {}) {
    this.url = `${origin}/mcp`;
    this.state = new TrackerState(options.stateFile);
    this.provider = authorizationServer(this.url, this.state, options);
    this.#serveOAuth = this.provider.callback();
  }

  async handle(request: IncomingMessage, response: ServerResponse, body?: unknown): Promise<void> {
    const { pathname } = new URL(request.url ?? '/', this.url);
    if (pathname === '/mcp') return this.#serveTools(request, response, body);
    if (pathname.startsWith('/interaction/')) {
      return interact(this.provider, this.url, this.state, request, response);
    }
    if (pathname !== metadataPath) return this.#serveOAuth(request, response);
    // RFC 9728 section 3.2
    sendJson(response, 200, {
      resource: this.url,
      resource_name: 'Tracker',
      authorization_servers: [this.provider.issuer],
      scopes_supported: scopes,
    });
  }

  /** Whose live access token a request carries. */
  async accountOf(request: IncomingMessage): Promise<string | undefined> {
    const bearer = request.headers.authorization?.match(/^Bearer (.+)$/i)?.[1];
    const token = bearer ? await this.provider.AccessToken.find(bearer) : undefined;
    return token?.aud === this.url ? token.accountId : undefined;
  }

  async #serveTools(
    request: IncomingMessage,
    response: ServerResponse,
    body: unknown,
  ): Promise<void> {
    const account = await this.accountOf(request);
    if (account) return serveMcp(request, response, trackerTools(this.state, account), body);
    const challenge = `Bearer resource_metadata="${this.provider.issuer}${metadataPath}"`;
    const error = request.headers.authorization ? ', error="invalid_token"' : '';
    sendJson(response, 401, { error: 'invalid_token' }, { 'www-authenticate': challenge + error });
  }
}
