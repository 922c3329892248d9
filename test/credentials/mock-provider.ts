import { hash, randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { listen, sendJson } from '../../examples/loopback.ts';
import { startMcpServer } from '../servers/mcp-server.ts';

type Json = Record<string, unknown>;

export interface Seen {
  path: string;
  headers: IncomingHttpHeaders;
  /** The query, form or JSON body. */
  params: Record<string, string>;
}

/** A string body is sent as it is. */
export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: Json | string;
}

/** `usual` gives what a well-behaved provider would say. */
type Quirk = (seen: Seen, usual: () => Answer) => Answer | Promise<Answer>;

export const oauthError = (error: string, status = 400): Answer => ({ status, body: { error } });

/** A quirk that changes some fields of the usual reply. */
export const withFields =
  (fields: Json): Quirk =>
  (_seen, usual) => {
    const answer = usual();
    return { ...answer, body: { ...(answer.body as Json), ...fields } };
  };

async function read(request: IncomingMessage): Promise<Seen> {
  const url = new URL(request.url!, 'http://127.0.0.1');
  const body = await text(request);
  const params = body.startsWith('{')
    ? JSON.parse(body)
    : Object.fromEntries(new URLSearchParams(body || url.search));
  return { path: url.pathname, headers: request.headers, params };
}

/**
 * An MCP server and, on another origin, an authorization server that approves at once. Both behave
 * well until a test sets `quirks` or edits the documents. Refresh tokens rotate. `port` is the
 * MCP server's.
 */
export async function startMockProvider({ port }: { port?: number } = {}) {
  const codes = new Map<string, Seen['params']>();
  const refreshTokens = new Map<string, { account: string; scope?: string }>();

  function issue(grant: { account: string; scope?: string }, renewable = true): Answer {
    const access_token = `at-${randomUUID()}`;
    const refresh_token = renewable ? `rt-${randomUUID()}` : undefined;
    provider.accessTokens.set(access_token, grant);
    if (refresh_token) refreshTokens.set(refresh_token, grant);
    const claims = Buffer.from(JSON.stringify({ email: grant.account })).toString('base64url');
    const id_token = `e30.${claims}.`;
    const body = { access_token, refresh_token, id_token, token_type: 'Bearer', expires_in: 3600 };
    return { body: { ...body, scope: grant.scope } };
  }

  const endpoints: Record<string, (params: Seen['params']) => Answer> = {
    '/register': (params) => ({ status: 201, body: { ...params, client_id: randomUUID() } }),
    '/authorize': (params) => {
      const code = randomUUID();
      codes.set(code, params);
      const query = new URLSearchParams({ code, state: params.state! });
      return { status: 302, headers: { location: `${params.redirect_uri}?${query}` } };
    },
    '/token': ({ grant_type, code = '', code_verifier = '', refresh_token = '', scope }) => {
      if (grant_type === 'client_credentials') return issue({ account: 'machine', scope }, false);
      const asked = codes.get(code);
      if (
        codes.delete(code) &&
        asked?.code_challenge === hash('sha256', code_verifier, 'base64url')
      ) {
        return issue({ account: asked.login_hint ?? 'someone', scope: asked.scope });
      }
      const grant = refreshTokens.get(refresh_token);
      if (provider.rotates) refreshTokens.delete(refresh_token);
      return grant ? issue(grant) : oauthError('invalid_grant');
    },
    '/revoke': ({ token = '' }) => {
      refreshTokens.delete(token);
      provider.accessTokens.delete(token);
      return {};
    },
  };

  const server = await listen(async (request, response) => {
    const seen = await read(request);
    provider.requests.push(seen);
    const document = provider.documents[seen.path];
    const usual = () =>
      endpoints[seen.path]?.(seen.params) ?? (document ? { body: document } : { status: 404 });
    const answer = await (provider.quirks[seen.path]?.(seen, usual) ?? usual());
    const { status = 200, headers, body = '' } = answer;
    if (typeof body === 'string') response.writeHead(status, headers).end(body);
    else sendJson(response, status, body, headers);
  });

  const grantOf = ({ authorization = '' }: IncomingHttpHeaders) =>
    provider.accessTokens.get(authorization.replace(/^Bearer /, ''));
  const mcp = await startMcpServer({
    port,
    tools: [
      { name: 'whoami', handler: (_args, { headers }) => grantOf(headers)!.account },
      { name: 'write', handler: () => 'written' },
    ],
    intercept(request, response, message) {
      const isCall = message?.method === 'tools/call';
      const needed = isCall && provider.scopeOfTool[String(message.params?.name)];
      const grant = grantOf(request.headers);
      if (request.url !== '/mcp') {
        const document = provider.serverDocuments[request.url!];
        if (typeof document === 'object') sendJson(response, 200, document);
        else response.writeHead(document ?? 404).end('Not found');
      } else if (!grant && (isCall || !provider.listsAnonymously)) {
        sendJson(response, 401, {}, { 'www-authenticate': provider.challenge });
      } else if (needed && !grant?.scope?.split(' ').includes(needed)) {
        const challenge = `Bearer error="insufficient_scope", scope="${needed}"`;
        sendJson(response, 403, {}, { 'www-authenticate': challenge });
      } else return false;
      return true;
    },
  });

  const metadata: Json = {
    issuer: server.origin,
    authorization_endpoint: `${server.origin}/authorize`,
    token_endpoint: `${server.origin}/token`,
    registration_endpoint: `${server.origin}/register`,
    revocation_endpoint: `${server.origin}/revoke`,
    code_challenge_methods_supported: ['S256'],
  };
  const resourceMetadata: Json = { resource: mcp.url, authorization_servers: [server.origin] };
  const provider = {
    url: mcp.url,
    origin: new URL(mcp.url).origin,
    issuer: server.origin,
    mcp,
    metadata,
    resourceMetadata,
    /** By path, on the authorization server. */
    documents: { '/.well-known/oauth-authorization-server': metadata } as Record<string, Json>,
    /** By path, on the MCP server. A number is a status. */
    serverDocuments: { '/.well-known/oauth-protected-resource/mcp': resourceMetadata } as Record<
      string,
      Json | number
    >,
    /** By path, on the authorization server. */
    quirks: {} as Record<string, Quirk | undefined>,
    challenge: 'Bearer realm="mcp"',
    listsAnonymously: false,
    rotates: true,
    scopeOfTool: {} as Record<string, string>,
    accessTokens: new Map<string, { account: string; scope?: string }>(),
    refreshTokens,
    requests: [] as Seen[],
    sentTo: (path: string): Seen[] => provider.requests.filter((seen) => seen.path === path),
    refreshes: (): Seen[] => provider.sentTo('/token').filter(({ params }) => params.refresh_token),
    /** Returns the redirect to the client, without following it. */
    async consent(authorizationUrl: string | URL, account = 'someone'): Promise<string> {
      const url = `${authorizationUrl}&login_hint=${encodeURIComponent(account)}`;
      return (await fetch(url, { redirect: 'manual' })).headers.get('location')!;
    },
    close: () => Promise.all([server.close(), mcp.close()]),
  };
  return provider;
}

export type MockProvider = Awaited<ReturnType<typeof startMockProvider>>;
