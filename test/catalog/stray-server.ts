import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { Egress } from '#egress';
import { type CallOwner, McpDriver, type ToolCall } from '#drivers';
import { defaultLimits, settingsSchema } from '#server/settings';
import { listen } from '../../examples/loopback.ts';
import { closeAfterTest } from './close-after-test.ts';

export interface Asked {
  id: string | number;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  params: any;
  result?: unknown;
  request: IncomingMessage;
  response: ServerResponse;
}

/** Returns the result to send, or nothing if it has dealt with the response. */
type Answer = (asked: Asked) => unknown;

export const eventStream = { 'content-type': 'text/event-stream' };
export const event = (message: object) =>
  `data: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`;
export const hello = {
  protocolVersion: '2025-06-18',
  capabilities: { tools: {} },
  serverInfo: { name: 'stray', version: '1' },
};
export const modern = {
  'server/discover': () => ({ supportedVersions: ['2026-07-28'], capabilities: {} }),
};

const usual: Record<string, Answer> = {
  'server/discover': ({ response }) => void response.writeHead(404).end(),
  initialize: () => hello,
  'tools/list': () => ({ tools: [{ name: 'a', inputSchema: { type: 'object' } }] }),
  'tools/call': () => ({ content: [{ type: 'text', text: 'é done' }] }),
};

const usualOwner = {
  isWithdrawn: async () => false,
  orgId: 'acme',
  projectId: 'main',
  userId: 'ann',
  connectorId: 'stray',
  identity: 'key',
};

export function sendJson({ id, response }: Asked, result: unknown): void {
  response
    .setHeader('content-type', 'application/json')
    .end(JSON.stringify({ jsonrpc: '2.0', id, result }));
}

/**
 * A server written by hand, so that it can stray from the protocol, and the client that meets it.
 * `answers` are by JSON-RPC method, else by HTTP method.
 */
export async function strayServer(answers: Record<string, Answer> = {}, send = sendJson) {
  const asked: string[] = [];
  const server = await listen(async (request, response) => {
    const message = JSON.parse((await text(request)) || '{}');
    const method = message.method ?? request.method;
    asked.push(method);
    const answer = answers[method] ?? usual[method];
    if (!answer) return void response.writeHead(method === 'GET' ? 405 : 202).end();
    const result = await answer({ ...message, request, response });
    if (result !== undefined) send({ ...message, request, response }, result);
  });
  const { mcp_client } = settingsSchema.parse({
    mcp_client: { allow_private_addresses: true, max_response_bytes: 2_000_000 },
  });
  const egress = closeAfterTest(new Egress(mcp_client));
  const sessions = closeAfterTest(new McpDriver({ max: 2 }));
  closeAfterTest(server);
  const http = egress.for({ orgSlug: 'acme', purpose: 'mcp' });
  const endpoint = {
    http,
    url: `${server.origin}/mcp`,
    headers: {},
    connectTimeoutMs: 20_000,
    handshake: undefined,
  };
  const definition = { name: 'a', inputSchema: { type: 'object' } };
  return {
    endpoint,
    asked,
    count: (method: string) => asked.filter((one) => one === method).length,
    // eslint-disable-next-line @typescript-eslint/no-explicit-any
    list: (limits = {}): Promise<any> => sessions.list(endpoint, { ...defaultLimits, ...limits }),
    // eslint-disable-next-line @typescript-eslint/no-explicit-any
    call: (call: Partial<ToolCall> = {}, owner: Partial<CallOwner> = {}): Promise<any> =>
      sessions.call({ ...usualOwner, ...owner }, endpoint, {
        definition,
        arguments: {},
        timeoutMs: 20_000,
        ...call,
      }),
  };
}
