import type { ServerResponse } from 'node:http';
import { sendJson } from '../../examples/loopback.ts';
import { type CallArguments, modernRevision, record, tools } from './workload.ts';

export interface RpcMessage {
  id?: number;
  method: string;
  params: { arguments?: CallArguments; protocolVersion: string; notifications: object };
}

const listings: Record<number, { tools: object[] }> = {};
const capabilities = { tools: {} };
const serverInfo = { name: 'bench', version: '1' };
const eventStream = { 'content-type': 'text/event-stream' };
const cacheable = { ttlMs: 3_600_000, cacheScope: 'public' };

function resultOf(
  { method, params }: RpcMessage,
  revision: string,
  count: number,
): object | undefined {
  const listing = (listings[count] ??= { tools: tools(count) });
  if (params?.arguments?.structured) {
    const structuredContent = { text: record(params.arguments.key) };
    return {
      content: [{ type: 'text', text: JSON.stringify(structuredContent) }],
      structuredContent,
    };
  }
  if (method === 'tools/call')
    return {
      content: [{ type: 'text', text: record(params.arguments!.key, params.arguments!.size) }],
    };
  if (revision !== modernRevision) {
    // Calls are alike in all the revisions of 2025, so a client gets the one that it asks for.
    if (method === 'initialize')
      return { protocolVersion: params.protocolVersion, capabilities, serverInfo };
    return method === 'tools/list' ? listing : undefined;
  }
  if (method === 'tools/list') return { ...listing, ...cacheable };
  if (method !== 'server/discover') return undefined;
  const _meta = { 'io.modelcontextprotocol/serverInfo': serverInfo };
  return { supportedVersions: [revision], capabilities, ...cacheable, _meta };
}

function event(message: object): string {
  return `event: message\ndata: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`;
}

/** Holds the stream open. A gateway that is refused one asks again with every call. */
function acknowledge({ id, params }: RpcMessage, response: ServerResponse): void {
  const _meta = { 'io.modelcontextprotocol/subscriptionId': id };
  const method = 'notifications/subscriptions/acknowledged';
  response
    .writeHead(200, eventStream)
    .write(event({ method, params: { notifications: params.notifications, _meta } }));
}

/** Serves `/mcp/REVISION/TOOLS`, with no SDK, to leave the CPU to others. */
export function serveMcp(path: string, message: RpcMessage, response: ServerResponse): void {
  if (message.id === undefined) return void response.writeHead(202).end();
  if (message.method === 'subscriptions/listen') return acknowledge(message, response);
  const [, , revision, count] = path.split('/');
  const result = resultOf(message, revision!, Number(count));
  const outcome = result
    ? { result: revision === modernRevision ? { ...result, resultType: 'complete' } : result }
    : { error: { code: -32601, message: 'Method not found' } };
  const reply = { jsonrpc: '2.0', id: message.id, ...outcome };
  if (message.params?.arguments?.form !== 'events') return sendJson(response, 200, reply);
  response.writeHead(200, eventStream).end(event(reply));
}
