import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from '../../examples/loopback.ts';
import { Toolbox, type Tools } from './toolbox.ts';

export { text, type TestTool } from './toolbox.ts';

type RpcMessage = { id?: string | number; method?: string; params?: Record<string, unknown> };

/** Sees each request before the server does, and returns true if it has dealt with it. */
export type Intercept = (
  request: IncomingMessage,
  response: ServerResponse,
  message: RpcMessage | undefined,
) => unknown;

export interface McpServerOptions {
  /** `modern` is SDK 2.x, speaking 2026-07-28 alone. `legacy` is SDK 1.x, with sessions. */
  era?: 'modern' | 'legacy';
  tools?: Tools;
  pageSize?: number;
  port?: number;
  intercept?: Intercept;
}

/** An MCP server on an official SDK, which records what it is asked and what it runs. */
export async function startMcpServer(options: McpServerOptions = {}) {
  const toolbox = new Toolbox(options.tools ?? [], options.pageSize);
  const era =
    options.era === 'legacy'
      ? (await import('./legacy-era.ts')).legacyEra(toolbox)
      : (await import('./modern-era.ts')).modernEra(toolbox);
  const listeners = new Set<ServerResponse>();

  const server = await listen(async (request, response) => {
    const { method, headers, url } = request;
    if (url?.startsWith('/.well-known/')) {
      const answered = (await mcp.intercept?.(request, response, undefined)) === true;
      if (!answered) response.writeHead(404).end();
      return;
    }
    const message = method === 'POST' ? ((await json(request)) as RpcMessage) : undefined;
    mcp.requests.push({ method, rpc: message?.method, headers });
    if ((await mcp.intercept?.(request, response, message)) === true) return;
    if (method === 'GET' || message?.method === 'subscriptions/listen') {
      listeners.add(response);
      response.on('close', () => listeners.delete(response));
    }
    await era.handle(request, response, message);
  }, options.port);

  const mcp = {
    url: `${server.origin}/mcp`,
    port: server.port,
    intercept: options.intercept,
    executions: toolbox.executions,
    requests: [] as { method?: string; rpc?: string; headers: IncomingHttpHeaders }[],
    notify: era.notify,
    dropSessions: era.dropSessions,
    /** How many streams are held open for notifications. */
    listeners: () => listeners.size,
    setTools(tools: Tools, { notify = true } = {}) {
      toolbox.tools = tools;
      if (notify) era.notify();
    },
    setInstructions(text?: string) {
      toolbox.instructions = text;
    },
    async close() {
      await server.close();
      await era.close();
    },
  };
  return mcp;
}

export type TestMcpServer = Awaited<ReturnType<typeof startMcpServer>>;
