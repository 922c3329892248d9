import type { Intercept } from '../servers/mcp-server.ts';

/** Makes a tool send these log messages. As the protocol says, under 2026-07-28 only when asked. */
export function logging(tool: string, logs: object[]): Intercept {
  return (request, response, message) => {
    if (message?.method !== 'tools/call' || message.params?.name !== tool) return false;
    const meta = message.params._meta as Record<string, unknown> | undefined;
    const wanted = !request.headers['mcp-method'] || meta?.['io.modelcontextprotocol/logLevel'];
    const events = [
      ...(wanted ? logs : []).map((params) => ({ method: 'notifications/message', params })),
      { id: message.id, result: { content: [{ type: 'text', text: 'Logged.' }] } },
    ].map((event) => `data: ${JSON.stringify({ jsonrpc: '2.0', ...event })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.join(''));
    return true;
  };
}
