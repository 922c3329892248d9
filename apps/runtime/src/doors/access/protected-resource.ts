import type { IncomingMessage } from 'node:http';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { type McpServerAddress, mcpServerPath } from '#contracts';
import { isLoopbackHost, type RuntimeSettings } from '#server';

/** The routes of a re-exported server. In the short one, the token says whose server it is. */
export const mcpRoutes = ['/mcp/:name', '/mcp/:org/:project/:name'];

const metadataPath = '/.well-known/oauth-protected-resource';

const finalSlash = /^((?:\/\.well-known\/[\w-]+)?\/mcp\/[^?]+)\/(?=\?|$)/;

/** People paste a server's URL with one. Elsewhere it stands for a missing id, and must not route. */
export function withoutFinalSlash({ url = '' }: IncomingMessage): string {
  return url.replace(finalSlash, '$1');
}

/** The server that a request is for, if it is for one. */
export function mcpServerOf(request: FastifyRequest): McpServerAddress | undefined {
  const isMcp = mcpRoutes.includes(request.routeOptions.url ?? '');
  return isMcp ? (request.params as McpServerAddress) : undefined;
}

/**
 * Tells MCP clients where to sign in (RFC 9728). Nothing is looked up, so a stranger cannot learn
 * which organisations and servers exist.
 */
export function addResourceMetadata(fastify: FastifyInstance, settings: RuntimeSettings): void {
  const home = new URL(settings.runtime_url);

  /** Clients compare it with the URL that they were given, in whichever spelling. */
  function urlOf({ hostname, params, originalUrl }: FastifyRequest, prefix = ''): string {
    const { org, project, name } = Object.fromEntries(
      Object.entries(params as object).map(([key, value]) => [key, encodeURIComponent(value)]),
    );
    const url = new URL(settings.runtime_url + prefix + mcpServerPath({ org, project, name }));
    if (isLoopbackHost(home.hostname) && isLoopbackHost(hostname)) url.hostname = hostname;
    return finalSlash.test(originalUrl) ? `${url.href}/` : url.href;
  }

  for (const route of mcpRoutes) {
    fastify.get(metadataPath + route, async (request) => ({
      resource: urlOf(request),
      authorization_servers: [settings.public_url],
      scopes_supported: ['mcp'],
      bearer_methods_supported: ['header'],
    }));
  }

  fastify.addHook('onRoute', (route) => {
    if (!mcpRoutes.includes(route.url)) return;
    route.onSend = (request, reply, _payload, done) => {
      if (reply.statusCode === 401) {
        const error = request.headers.authorization ? 'error="invalid_token", ' : '';
        const metadata = `resource_metadata="${urlOf(request, metadataPath)}"`;
        reply.header('www-authenticate', `Bearer ${error}${metadata}, scope="mcp"`);
      }
      done();
    };
  });
}
