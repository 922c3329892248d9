import { LOG_LEVEL_META_KEY } from '@modelcontextprotocol/client';
import type { JsonObject } from '#contracts';
import { cleanText, numeric } from '#mcp';
import type { ToolCall } from '../../common/calls.ts';
import type { Endpoint } from '../../common/driver.ts';
import { type Exchange, toolsChanged } from '../wire/exchange.ts';
import { TimedOut } from '../wire/faults.ts';
import { paramHeaders } from '../wire/param-headers.ts';
import type { Method, Session } from '../wire/session.ts';
import { readLog } from './logs.ts';
import { continuationParams, formDefaults, readQuestion, wireAnswer } from './questions.ts';
import { readCompletion } from './sampling.ts';
import { methodOf } from './server-requests.ts';

const maxQuestionsPerCall = 20;
const maxLogsPerCall = 200;
const minProgressGapMs = 50;
const progressBurst = 100;
let progressTokens = 0;

/** One request on the wire, with its clock, its progress and its questions. */
export class CallExchange implements Exchange {
  readonly endpoint: Endpoint;
  readonly signal: AbortSignal;
  headers?: Record<string, string>;
  requestId?: string | number;
  readonly #call: ToolCall;
  readonly #abort = new AbortController();
  readonly #progressToken = ++progressTokens;
  /** Made only when a question needs it. */
  #ended?: AbortController;
  #over = false;
  #timer?: NodeJS.Timeout;
  /** How long the clock had run when it was last started. */
  #spentMs = 0;
  #clockStartedAt = 0;
  #questions = { asked: 0, open: 0 };
  #progress = { reports: 0, lastAt: 0 };
  #logged = 0;
  #toolsChanged = false;

  constructor(endpoint: Endpoint, call: ToolCall) {
    this.endpoint = endpoint;
    this.signal = this.#abort.signal;
    this.#call = call;
  }

  get canAsk(): boolean {
    return this.#call.onQuestion !== undefined;
  }

  /** Resolves with the server's result, unchecked. */
  send(session: Session): Promise<unknown> {
    const { definition, arguments: args, headers, continuation, serverRequest } = this.#call;
    // Progress keeps a call alive, so it is asked for even if nobody shows it.
    const _meta = { progressToken: this.#progressToken };
    const params: JsonObject = serverRequest
      ? { ...args, _meta }
      : { name: definition.name, arguments: args, _meta };
    this.headers = headers;
    if (session.channel.modern) {
      this.headers = { ...headers, ...paramHeaders(definition.inputSchema, args) };
      const level = this.#call.logs?.level;
      if (level) params._meta = { ..._meta, [LOG_LEVEL_META_KEY]: level };
      if (continuation) {
        Object.assign(params, continuationParams(continuation.answers, continuation.state));
      }
    } else if (definition.needsTask) {
      params.task = {};
    }
    return this.request(session, serverRequest ? methodOf(serverRequest) : 'tools/call', params);
  }

  async request(session: Session, method: Method, params: JsonObject): Promise<unknown> {
    const { signal } = this.#call;
    const { channel } = session;
    signal?.throwIfAborted();
    const cancel = (): void => this.#abort.abort();
    signal?.addEventListener('abort', cancel);
    this.#startClock();
    try {
      return await session.request(method, params, this);
    } catch (fault) {
      // Under 2026-07-28, closing the stream is the cancellation.
      if (this.signal.aborted && !channel.modern) {
        const notice = { requestId: this.requestId, reason: 'The client cancelled the request.' };
        void channel.notify({ method: 'notifications/cancelled', params: notice }, this.endpoint);
      }
      throw fault;
    } finally {
      this.#over = true;
      clearTimeout(this.#timer);
      signal?.removeEventListener('abort', cancel);
      this.#ended?.abort();
    }
  }

  onNotification(method: string, params: JsonObject): void {
    if (method === toolsChanged && !this.#toolsChanged) {
      this.#toolsChanged = true;
      this.#call.onToolsChanged?.();
    } else if (method === 'notifications/progress' && !this.#over) {
      if (numeric(params.progressToken) === this.#progressToken) this.#report(params);
    } else if (method === 'notifications/message' && !this.#over) {
      this.#log(params);
    }
  }

  async onInputRequest(method: string, params: JsonObject): Promise<object | undefined> {
    const question = readQuestion({ method, params }, this.endpoint);
    const questions = this.#questions;
    if (
      !question ||
      !this.#call.onQuestion ||
      this.#over ||
      ++questions.asked > maxQuestionsPerCall
    ) {
      return undefined;
    }
    if (questions.open++ === 0) this.#stopClock();
    try {
      const ended = (this.#ended ??= new AbortController());
      const answer = await this.#call.onQuestion(question, ended.signal);
      if (question.mode === 'sampling') return readCompletion(answer);
      return wireAnswer(answer, formDefaults(question));
    } finally {
      if (--questions.open === 0 && !this.#over) this.#startClock();
    }
  }

  /** A flood of reports is thinned, since each one is passed on to a browser. */
  #report({ progress, total, message }: JsonObject): void {
    const now = performance.now();
    const flood = ++this.#progress.reports > progressBurst;
    if (flood && now - this.#progress.lastAt < minProgressGapMs) return;
    this.#progress.lastAt = now;
    if (this.#questions.open === 0) {
      this.#stopClock();
      this.#startClock();
    }
    this.#call.onProgress?.({
      progress: numeric(progress) || 0,
      total: numeric(total) || undefined,
      message: cleanText(message, 500),
    });
  }

  #log(params: JsonObject): void {
    const { logs } = this.#call;
    if (!logs || this.#logged >= maxLogsPerCall) return;
    const message = readLog(params, logs.level);
    if (!message) return;
    this.#logged++;
    logs.onMessage(message);
  }

  #startClock(): void {
    const { timeoutMs, maxTimeoutMs = timeoutMs } = this.#call;
    const leftMs = maxTimeoutMs - this.#spentMs;
    const limitMs = leftMs > timeoutMs ? timeoutMs : maxTimeoutMs;
    this.#clockStartedAt = performance.now();
    this.#timer = setTimeout(
      () => this.#abort.abort(new TimedOut(limitMs, 'timeout')),
      Math.max(Math.min(leftMs, timeoutMs), 1),
    );
  }

  #stopClock(): void {
    clearTimeout(this.#timer);
    this.#spentMs += performance.now() - this.#clockStartedAt;
  }
}
