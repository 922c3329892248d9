import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, inputRequired, Server } from '@modelcontextprotocol/server';
import type { Intercept } from './mcp-server.ts';

export const requests = {
  form: (message: string) =>
    inputRequired.elicit({
      message,
      requestedSchema: { type: 'object', properties: { name: { type: 'string' } } },
    }),
  prompt: {
    method: 'sampling/createMessage',
    params: { messages: [{ role: 'user', content: { type: 'text', text: 'Hi.' } }], maxTokens: 9 },
  },
  roots: { method: 'roots/list', params: {} },
};

/** Tools that ask several things in each of their rounds, and then give all the answers as JSON. */
export function askingInRounds(tools: Record<string, object[]>): Intercept {
  const handle = toNodeHandler(
    createMcpHandler(() => {
      const server = new Server({ name: 'rounds', version: '1' }, { capabilities: { tools: {} } });
      server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => {
        const answers = JSON.parse(mcpReq.requestState<string>() ?? '[]');
        if (mcpReq.inputResponses) answers.push(mcpReq.inputResponses);
        const [inputRequests, text] = [tools[params.name][answers.length], JSON.stringify(answers)];
        return inputRequests
          ? inputRequired({ inputRequests, requestState: text })
          : { content: [{ type: 'text', text }] };
      });
      return server;
    }),
  );
  return (request, response, message) => {
    if (message?.method !== 'tools/call' || !tools[String(message.params?.name)]) return false;
    void handle(request, response, message);
    return true;
  };
}
