import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  CLIENT_CAPABILITIES_META_KEY,
  createMcpHandler,
  inputRequired,
  Server,
  type CallToolResult,
  type ElicitInputParams,
  type ListToolsResult,
} from '@modelcontextprotocol/server';
import type { Answer, Era, Toolbox } from './toolbox.ts';

/** Leaves a handler at a question that has no answer yet. */
class Unanswered extends Error {
  readonly inputRequests: object;

  constructor(inputRequests: object) {
    super('Input is required.');
    this.inputRequests = inputRequests;
  }
}

/** Revision 2026-07-28, on SDK 2.x. */
export function modernEra(toolbox: Toolbox): Era {
  const handler = createMcpHandler(
    ({ requestInfo }) => requestServer(toolbox, Object.fromEntries(requestInfo!.headers)),
    { legacy: 'reject' },
  );
  return {
    handle: toNodeHandler(handler),
    notify: () => handler.notify.toolsChanged(),
    dropSessions() {
      throw new Error('Revision 2026-07-28 has no sessions.');
    },
    close: handler.close,
  };
}

function requestServer(toolbox: Toolbox, headers: Record<string, string>): Server {
  const server = new Server(
    { name: 'modern-test-server', version: '1.0.0' },
    { capabilities: { tools: { listChanged: true } }, instructions: toolbox.instructions },
  );
  server.setRequestHandler(
    'tools/list',
    ({ params }) => toolbox.list(headers, params?.cursor) as ListToolsResult,
  );
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    // Each round runs the handler from the top, with the earlier answers carried in `requestState`.
    const answers: Answer[] = JSON.parse(mcpReq.requestState<string>() ?? '[]');
    answers.push(...(Object.values(mcpReq.inputResponses ?? {}) as Answer[]));
    let asked = 0;
    const request = async (key: string, input: object) =>
      answers[asked++] ?? Promise.reject(new Unanswered({ [key]: input }));
    try {
      const result = await toolbox.call({
        params,
        headers,
        signal: mcpReq.signal,
        notify: mcpReq.notify,
        continued: answers.length > 0,
        asking: {
          capabilities: mcpReq.envelope[CLIENT_CAPABILITIES_META_KEY],
          ask: (question, key = 'question') =>
            request(
              key,
              'url' in question
                ? inputRequired.elicitUrl(question)
                : inputRequired.elicit(question as ElicitInputParams),
            ),
          sample: (params, key = 'prompt') =>
            request(key, { method: 'sampling/createMessage', params }),
        },
      });
      return result as CallToolResult;
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      const { inputRequests } = error;
      return inputRequired({ inputRequests, requestState: JSON.stringify(answers) });
    }
  });
  return server;
}
