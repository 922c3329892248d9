import { randomUUID } from 'node:crypto';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  ResultSchema,
  type ElicitRequestFormParams,
} from '@modelcontextprotocol/sdk/types.js';
import { sendJson } from '../../examples/loopback.ts';
import type { Era, Toolbox } from './toolbox.ts';

/** Revisions up to 2025-11-25, with sessions, on SDK 1.x. */
export function legacyEra(toolbox: Toolbox): Era {
  const sessions = new Map<string, { server: Server; transport: StreamableHTTPServerTransport }>();

  async function openSession() {
    const server = sessionServer(toolbox);
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, { server, transport }),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    await server.connect(transport);
    return { server, transport };
  }

  async function close() {
    const open = [...sessions.values()];
    sessions.clear();
    await Promise.all(open.map(({ server }) => server.close()));
  }

  return {
    async handle(request, response, body) {
      const id = request.headers['mcp-session-id'];
      const session = id ? sessions.get(String(id)) : await openSession();
      if (session) return session.transport.handleRequest(request, response, body);
      const error = { code: -32001, message: 'Session not found' };
      sendJson(response, 404, { jsonrpc: '2.0', id: null, error });
    },
    notify() {
      for (const { server } of sessions.values()) void server.sendToolListChanged();
    },
    dropSessions: () => void close(),
    close,
  };
}

function sessionServer(toolbox: Toolbox): Server {
  const server = new Server(
    { name: 'legacy-test-server', version: '1.0.0' },
    { capabilities: { tools: { listChanged: true } }, instructions: toolbox.instructions },
  );
  server.setRequestHandler(ListToolsRequestSchema, ({ params }, extra) =>
    toolbox.list(extra.requestInfo!.headers, params?.cursor),
  );
  server.setRequestHandler(CallToolRequestSchema, ({ params }, extra) =>
    toolbox.call({
      params,
      headers: extra.requestInfo!.headers,
      signal: extra.signal,
      notify: extra.sendNotification,
      asking: {
        capabilities: server.getClientCapabilities() ?? {},
        ask: (question) =>
          server.elicitInput(
            'url' in question
              ? { ...question, elicitationId: randomUUID() }
              : (question as ElicitRequestFormParams),
            { relatedRequestId: extra.requestId, signal: extra.signal },
          ),
        // Unlike `createMessage`, this asks whatever the client declared.
        sample: (params) =>
          extra.sendRequest({ method: 'sampling/createMessage', params }, ResultSchema),
      },
    }),
  );
  return server;
}
