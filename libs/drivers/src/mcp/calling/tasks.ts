// A server may answer a call with a task, which is then asked for its state until it ends. Revision
// 2025-11-25 has tasks in its core, and 2026-07-28 has them as an extension with other fields.
import { GangwayError, isJsonObject, type JsonObject } from '#contracts';
import { cleanText, numeric, parseJson } from '#mcp';
import { type CallAttempt, type ToolCall, unknownAttempt } from '../../common/calls.ts';
import type { Endpoint } from '../../common/driver.ts';
import { Rejection } from '../wire/faults.ts';
import { Session, type SessionState } from '../wire/session.ts';
import { answeredAttempt, failedResult, paused } from './attempts.ts';
import { CallExchange } from './call.ts';
import { continuationParams, lacksCompletion } from './questions.ts';

/** A server may keep a task within the session that began it. Callers hold this as opaque text. */
interface Handle extends SessionState {
  taskId: string;
}

const maxIdLength = 8192;
const pollMs = { least: 100, usual: 1000, most: 30_000 };
const cancelPatienceMs = 5000;

function working(handle: string, task: JsonObject): CallAttempt {
  const wanted = numeric(task.pollIntervalMs ?? task.pollInterval) || pollMs.usual;
  return {
    type: 'task',
    handle,
    pollMs: Math.min(Math.max(wanted, pollMs.least), pollMs.most),
    message: cleanText(task.statusMessage, 500),
  };
}

/** The attempt that an answer makes, if that is a task. */
export function begunTask(answer: unknown, session: Session): CallAttempt | undefined {
  if (!isJsonObject(answer)) return undefined;
  const task = answer.resultType === 'task' ? answer : answer.content == null && answer.task;
  if (!isJsonObject(task) || typeof task.taskId !== 'string') return undefined;
  if (task.taskId.length > maxIdLength) return unknownAttempt("its task's id is too long");
  const handle: Handle = { ...session.state, taskId: task.taskId };
  return working(JSON.stringify(handle), task);
}

/** Asks once for a task's state. It needs no pooled session, so any runtime can do it. */
export class TaskPoll {
  readonly #endpoint: Endpoint;
  readonly #call: ToolCall;
  readonly #handle: string;
  readonly #taskId: string;
  readonly #session: Session;

  constructor(endpoint: Endpoint, call: ToolCall, handle: string) {
    const { taskId, ...state } = parseJson(handle) as Handle;
    this.#endpoint = endpoint;
    this.#call = call;
    this.#handle = handle;
    this.#taskId = taskId;
    this.#session = Session.rejoin(endpoint, state);
  }

  /** `not_run` means that only this poll has failed, and `unknown` that the task is lost. */
  async send(): Promise<CallAttempt> {
    try {
      return await this.#poll();
    } catch (fault) {
      if (this.#call.signal?.aborted) return { type: 'cancelled', sent: true };
      const { message } = fault as Error;
      if (!(fault instanceof Rejection) || fault.passing || fault.rpc?.code === -32603) {
        return { type: 'not_run', error: new GangwayError('unreachable', message) };
      }
      if (fault.refusal) return { type: 'refused', ...fault.refusal };
      return unknownAttempt(`the server no longer has its task (${message})`, fault);
    }
  }

  async cancel(): Promise<CallAttempt> {
    const exchange = { endpoint: this.#endpoint, signal: AbortSignal.timeout(cancelPatienceMs) };
    await this.#session
      .request('tasks/cancel', { taskId: this.#taskId }, exchange)
      .catch(() => undefined);
    return { type: 'cancelled', sent: true };
  }

  async #poll(): Promise<CallAttempt> {
    const { continuation } = this.#call;
    if (continuation) {
      const { answers, state } = continuation;
      if (lacksCompletion(answers, state)) {
        await this.cancel();
        return failedResult("The server's prompt got no answer from the client's model.");
      }
      const { inputResponses } = continuationParams(answers, state);
      await this.#ask('tasks/update', { inputResponses });
    }
    const answer = await this.#ask('tasks/get');
    const task = isJsonObject(answer) ? answer : {};
    const said = cleanText(task.statusMessage, 4000);
    if (task.status === 'working') return working(this.#handle, task);
    if (task.status === 'cancelled') {
      return failedResult(`The server cancelled the task before it had finished. ${said ?? ''}`);
    }
    if (!this.#session.channel.modern) return this.#result(said);
    if (task.status === 'input_required') return this.#questions(task);
    if (task.status === 'completed')
      return answeredAttempt(task.result, this.#endpoint, this.#call);
    if (task.status !== 'failed') return unknownAttempt('its task is in no known state');
    const error = isJsonObject(task.error) ? cleanText(task.error.message, 4000) : undefined;
    return failedResult(error ?? said ?? 'The task failed.');
  }

  /** Under 2025-11-25 this waits for the task's end, and its questions come on the way. */
  async #result(said?: string): Promise<CallAttempt> {
    try {
      return answeredAttempt(await this.#ask('tasks/result'), this.#endpoint, this.#call);
    } catch (fault) {
      if (!(fault instanceof Rejection) || fault.status >= 300) throw fault;
      return failedResult([fault.message, said].filter(Boolean).join('\n'));
    }
  }

  async #questions(task: JsonObject): Promise<CallAttempt> {
    const requests = Object.entries(isJsonObject(task.inputRequests) ? task.inputRequests : {});
    if (requests.length === 0) return working(this.#handle, task);
    const attempt = paused(requests, undefined, this.#endpoint);
    if (attempt.type !== 'input_required') await this.cancel();
    return attempt;
  }

  #ask(method: `tasks/${'get' | 'update' | 'result'}`, params?: JsonObject): Promise<unknown> {
    const exchange = new CallExchange(this.#endpoint, this.#call);
    return exchange.request(this.#session, method, { ...params, taskId: this.#taskId });
  }
}
