import type { IncomingMessage, ServerResponse } from 'node:http';

type Json = Record<string, unknown>;
type Headers = Record<string, string | string[] | undefined>;

export type Question =
  { message: string; requestedSchema: Json } | { mode: 'url'; message: string; url: string };

export interface Answer {
  action: 'accept' | 'decline' | 'cancel';
  content?: Json;
}

export interface CallContext {
  headers: Headers;
  /** What the client declared. */
  capabilities: Json;
  signal: AbortSignal;
  /** Does nothing unless the client asked for progress. */
  progress(progress: number, total?: number, message?: string): Promise<void>;
  /** `key` names the request under 2026-07-28. */
  ask(question: Question, key?: string): Promise<Answer>;
  sample(prompt: Json, key?: string): Promise<Json>;
}

/** Every key but `handler` is listed as it is. Without a handler, a tool echoes its arguments. */
export interface TestTool {
  name: string;
  handler?: (input: Json, context: CallContext) => string | Json | Promise<string | Json>;
  [key: string]: unknown;
}

export type Tools = TestTool[] | ((headers: Headers) => TestTool[]);

export interface Execution {
  name: string;
  arguments: Json;
  headers: Headers;
  /** A later round of an `input_required` exchange. */
  continued: boolean;
  cancelled: boolean;
}

/** One generation of the protocol, serving a toolbox. */
export interface Era {
  handle(request: IncomingMessage, response: ServerResponse, body: unknown): Promise<void>;
  notify(): void;
  dropSessions(): void;
  close(): Promise<void>;
}

interface Call {
  params: { name: string; arguments?: Json; _meta?: { progressToken?: string | number } };
  headers: Headers;
  signal: AbortSignal;
  continued?: boolean;
  asking: Pick<CallContext, 'capabilities' | 'ask' | 'sample'>;
  notify(notification: { method: 'notifications/progress'; params: never }): Promise<void>;
}

export function text(value: string): Json {
  return { content: [{ type: 'text', text: value }] };
}

/** Lists and runs tools in the same way for both eras. */
export class Toolbox {
  instructions?: string;
  readonly executions: Execution[] = [];
  tools: Tools;
  readonly #pageSize: number;

  constructor(tools: Tools, pageSize = Infinity) {
    this.tools = tools;
    this.#pageSize = pageSize;
  }

  list(headers: Headers, cursor = '0'): Json {
    const all = this.#toolsFor(headers);
    const end = Number(cursor) + this.#pageSize;
    const tools = all.slice(Number(cursor), end).map(({ handler: _handler, ...definition }) => ({
      description: `The ${definition.name} tool.`,
      inputSchema: { type: 'object' },
      ...definition,
    }));
    return end < all.length ? { tools, nextCursor: String(end) } : { tools };
  }

  async call({ params, headers, signal, asking, notify, continued = false }: Call): Promise<Json> {
    const { name, arguments: input = {}, _meta } = params;
    const tool = this.#toolsFor(headers).find((candidate) => candidate.name === name);
    if (!tool) throw Object.assign(new Error(`Unknown tool: ${name}`), { code: -32602 });

    const execution = { name, arguments: input, headers, continued, cancelled: false };
    this.executions.push(execution);
    const markCancelled = () => (execution.cancelled = true);
    signal.addEventListener('abort', markCancelled);
    const progress: CallContext['progress'] = async (done, total, message) => {
      if (_meta?.progressToken === undefined) return;
      const update = { progressToken: _meta.progressToken, progress: done, total, message };
      await notify({ method: 'notifications/progress', params: update as never });
    };
    try {
      const { handler = () => JSON.stringify(input) } = tool;
      const result = await handler(input, { headers, signal, progress, ...asking });
      return typeof result === 'string' ? text(result) : result;
    } finally {
      signal.removeEventListener('abort', markCancelled);
    }
  }

  #toolsFor(headers: Headers): TestTool[] {
    return typeof this.tools === 'function' ? this.tools(headers) : this.tools;
  }
}
