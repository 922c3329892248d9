import { text } from 'node:stream/consumers';
import { listen } from '../../examples/loopback.ts';

/** Reads every number as its digits. It shares no code with the reader under test. */
export function parseDigits(json: string) {
  return JSON.parse(json, (_key, value, { source }) =>
    typeof value === 'number' ? JSON.rawJSON(source) : value,
  );
}

/**
 * An MCP server whose tools answer with their arguments: `echo` as structured content, and `text`
 * as JSON in a text block. It is on no SDK, since those round numbers and drop `__proto__`.
 */
export async function startEchoServer(inputSchema: object = { type: 'object' }) {
  const received: unknown[] = [];
  const results = {
    initialize: () => ({
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: 'echo', version: '1' },
    }),
    'tools/list': () => ({ tools: ['echo', 'text'].map((name) => ({ name, inputSchema })) }),
    'tools/call'({ name, arguments: args }) {
      received.push(args);
      return name === 'echo'
        ? { content: [], structuredContent: args }
        : { content: [{ type: 'text', text: JSON.stringify(args) }] };
    },
  };
  const server = await listen(async (request, response) => {
    if (request.method !== 'POST') return void response.writeHead(405).end();
    const { id, method, params } = parseDigits(await text(request));
    if (id === undefined) return void response.writeHead(202).end();
    const answer = results[method]
      ? { result: results[method](params) }
      : { error: { code: -32601, message: 'Method not found' } };
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
  });
  return { url: `${server.origin}/mcp`, received, close: server.close };
}
