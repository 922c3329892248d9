import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  createMcpHandler,
  inputRequired,
  Server,
  type CallToolResult,
  type ElicitInputParams,
  type ListToolsResult,
} from '@modelcontextprotocol/server';
import type { Answer, Era, Question, Toolbox } from './toolbox.ts';

/** Leaves a handler at a question that has no answer yet. */
class Unanswered extends Error {
  readonly question: Question;

  constructor(question: Question) {
    super(question.message);
    this.question = question;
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
    { capabilities: { tools: { listChanged: true } } },
  );
  server.setRequestHandler(
    'tools/list',
    ({ params }) => toolbox.list(headers, params?.cursor) as ListToolsResult,
  );
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    // Each round runs the handler from the top, with the earlier answers carried in `requestState`.
    const answers: Answer[] = JSON.parse(mcpReq.requestState<string>() ?? '[]');
    if (mcpReq.inputResponses?.question) answers.push(mcpReq.inputResponses.question as Answer);
    let asked = 0;
    try {
      const result = await toolbox.call({
        params,
        headers,
        signal: mcpReq.signal,
        notify: mcpReq.notify,
        continued: answers.length > 0,
        ask: async (question) => answers[asked++] ?? Promise.reject(new Unanswered(question)),
      });
      return result as CallToolResult;
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      const question =
        'url' in error.question
          ? inputRequired.elicitUrl(error.question)
          : inputRequired.elicit(error.question as ElicitInputParams);
      return inputRequired({ inputRequests: { question }, requestState: JSON.stringify(answers) });
    }
  });
  return server;
}
