import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { sendJson } from '../../examples/loopback.ts';
import { textFormatAt } from '../upstream/formats.ts';
import { githubTools } from '../upstream/github.ts';
import { Ledger, type RequestBody, segmentsOf, tokensOf } from './ledger.ts';
import { summary, type Task } from './tasks.ts';

export const windowTokens = 128_000;

export interface Habits {
  /** Whether the model searches with the user's words first, or asks for a listed name at once. */
  searches: 'words' | 'name';
  /** Cuts each result to this many characters. */
  resultLength?: number;
}

type Move = { text: string } | { name: string; input: object };

const listing = { tools: githubTools() };

/** Letters and digits alone, since each contender quotes and escapes a result in its own way. */
function bare(value: string): string {
  return value.replace(/\\+(u[\da-f]{4}|.)|[^a-z\d]/gi, '');
}

/**
 * The model and the MCP server of one contender, one task at a time. The model knows which tool each
 * step needs, whoever asks it, but calls none whose definition is not in the request before it.
 */
export class ScriptedWorld {
  readonly ledger = new Ledger();
  /** As if tools and the system prompt cost nothing, which bounds what loading them can save. */
  readonly messagesAlone = new Ledger();
  readonly counts = { searches: 0, misses: 0, summaries: 0, overflows: 0 };
  readonly #habits: Habits;
  #task!: Task;
  #done = 0;
  #queries = new Set<string>();
  #calls = 0;

  constructor(habits: Habits) {
    this.#habits = habits;
  }

  begin(task: Task): void {
    this.#task = task;
    this.#done = 0;
    this.#queries.clear();
  }

  get finished(): boolean {
    return this.#done === this.#task.steps.length;
  }

  readonly serve = async (request: IncomingMessage, response: ServerResponse): Promise<unknown> => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const body = await text(request);
    return request.url!.startsWith('/mcp/')
      ? this.#serveMcp(JSON.parse(body), response)
      : this.#serveModel(request.url!, body, response);
  };

  #serveMcp(
    { id, method, params }: { id?: number; method: string; params: Record<string, string> },
    response: ServerResponse,
  ): unknown {
    if (id === undefined) return response.writeHead(202).end();
    const reply = (outcome: object): void =>
      sendJson(response, 200, { jsonrpc: '2.0', id, ...outcome });
    if (method === 'tools/list') return reply({ result: listing });
    if (method === 'initialize') {
      const serverInfo = { name: 'github', version: '1' };
      const { protocolVersion } = params;
      return reply({ result: { protocolVersion, capabilities: { tools: {} }, serverInfo } });
    }
    if (method !== 'tools/call' || params.name !== this.#task.steps[this.#done]?.tool) {
      return reply({ error: { code: -32601, message: 'Method not found' } });
    }
    return reply({ result: { content: [{ type: 'text', text: this.#result(this.#done++) }] } });
  }

  #result(step: number): string {
    return this.#task.steps[step]!.result.slice(0, this.#habits.resultLength);
  }

  #serveModel(path: string, json: string, response: ServerResponse): void {
    const body = JSON.parse(json) as RequestBody;
    const segments = segmentsOf(body);
    const tokens = tokensOf(segments);
    this.ledger.add(segments, Buffer.byteLength(json));
    this.messagesAlone.add(segments.slice(2), 0);
    if (tokens > windowTokens) {
      this.counts.overflows++;
      const message = `prompt is too long: ${tokens} tokens > ${windowTokens} maximum`;
      return sendJson(response, 400, { error: { type: 'invalid_request_error', message } });
    }
    const names = body.tools?.map((tool) => tool.function?.name ?? tool.name!) ?? [];
    const move = this.#move(names, segments);
    const format = textFormatAt(path);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(
      'text' in move
        ? format.start(undefined, tokens) + format.text(move.text) + format.end(false, tokens)
        : format.start({ id: `call_${this.#calls++}`, name: move.name }, tokens) +
            format.arguments(JSON.stringify(move.input)) +
            format.end(true, tokens),
    );
  }

  #move(offered: string[], [, system, ...messages]: string[]): Move {
    if (offered.length === 0 && /^(system\n)?Summarise/.test(system!)) {
      this.counts.summaries++;
      return { text: summary };
    }
    const { steps, request, answer } = this.#task;
    // The peers' model reads every result whole, so no contender may save by leaving some out.
    if (this.#done > 0 && !bare(messages.join()).includes(bare(this.#result(this.#done - 1)))) {
      throw new Error(
        `The result of ${steps[this.#done - 1]!.tool} did not reach the model whole.`,
      );
    }
    const step = steps[this.#done];
    if (!step) return { text: answer };

    const alias = new RegExp(`\\b(\\w+__)?${step.tool}\\b`);
    const direct = offered.find((name) => alias.test(name));
    if (direct) return { name: direct, input: step.arguments };
    const name = alias.exec(system!)?.[0];
    if (!name) throw new Error(`The model was not told of ${step.tool}.`);
    if (messages.some((message) => message.includes(`{"name":"${name}","description"`))) {
      return { name: 'call_tool', input: { name, arguments: step.arguments } };
    }
    const words = this.#habits.searches === 'words' ? [step.words ?? request] : [];
    const query = [...words, name].find((candidate) => !this.#queries.has(candidate));
    if (!query) throw new Error(`search_tools did not give ${name}.`);
    this.#queries.add(query);
    this.counts.searches++;
    if (words.length > 0 && query === name) this.counts.misses++;
    return { name: 'search_tools', input: { query } };
  }
}
