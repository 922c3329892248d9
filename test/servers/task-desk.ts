import { randomUUID } from 'node:crypto';
import { sendJson } from '../../examples/loopback.ts';
import type { Intercept } from './mcp-server.ts';

const extension = 'io.modelcontextprotocol/tasks';

export interface TestTask {
  taskId: string;
  arguments: Record<string, unknown>;
  /** What `tasks/get` gives. A test changes it. */
  state: Record<string, unknown>;
  polls: number;
  answers: object[];
}

export const completed = (text: string) => ({
  status: 'completed',
  result: { content: [{ type: 'text', text }] },
});

/** Answers each call with a task of the 2026-07-28 extension, which no SDK here serves. */
export function taskDesk() {
  const desk = {
    tasks: [] as TestTask[],
    /** Runs before each poll is answered. It may give an HTTP status to fail with. */
    onPoll: (_task: TestTask): number | void => {},
    intercept: ((request, response, message) => {
      const { id, method = '', params = {} } = message ?? {};
      if (method !== 'tools/call' && !method.startsWith('tasks/')) return false;
      const reply = (status: number, body: object) => {
        sendJson(response, status, { jsonrpc: '2.0', id, ...body });
        return true;
      };
      const refuse = (status: number, code: number, message: string) =>
        reply(status, { error: { code, message } });
      const declared = params._meta?.['io.modelcontextprotocol/clientCapabilities'];
      if (!declared?.extensions?.[extension]) return refuse(400, -32021, 'Tasks are needed.');
      if (request.headers['mcp-name'] !== (params.name ?? params.taskId)) {
        return refuse(400, -32020, 'Mcp-Name is wrong.');
      }
      const shown = ({ taskId, state }: TestTask) => ({ taskId, pollIntervalMs: 100, ...state });
      if (method === 'tools/call') {
        const state = { status: 'working', statusMessage: 'Working.' };
        const made = {
          taskId: randomUUID(),
          arguments: params.arguments,
          state,
          polls: 0,
          answers: [],
        };
        desk.tasks.push(made);
        return reply(200, { result: { resultType: 'task', ...shown(made) } });
      }
      const task = desk.tasks.find(({ taskId }) => taskId === params.taskId);
      if (!task) return refuse(200, -32602, 'No such task.');
      if (method === 'tasks/get') {
        task.polls++;
        const status = desk.onPoll(task);
        if (status) return Boolean(response.writeHead(status).end());
        return reply(200, { result: { resultType: 'complete', ...shown(task) } });
      }
      if (method === 'tasks/update') task.answers.push(params.inputResponses);
      else if (method === 'tasks/cancel') task.state = { status: 'cancelled' };
      else return refuse(404, -32601, 'Method not found');
      return reply(200, { result: { resultType: 'complete' } });
    }) as Intercept,
  };
  return desk;
}
