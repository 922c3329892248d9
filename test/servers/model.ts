import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { readJson } from '#contracts';
import { listen, sendJson } from '../../examples/loopback.ts';
import { type ChatBody, tokensIn } from '../../examples/stand-in-model/chat-completions.ts';
import { type Answer, type Api, type Failure, firstFault, type Received } from './model/api.ts';
import { countTokens, useCache } from './model/cache.ts';
import { converse } from './model/converse.ts';
import { dialects } from './model/dialects.ts';
import { gemini } from './model/gemini.ts';
import { messages } from './model/messages.ts';
import { responses } from './model/responses.ts';
import {
  follow,
  type Script,
  type ScriptedReply,
  type ScriptedRequest,
  scriptedRequest,
} from './model/script.ts';

export { calls, scriptedSummary } from './model/script.ts';
export type { Reply, Script, ScriptedRequest } from './model/script.ts';

export interface ScriptedModel {
  /** The `base_url` for any provider. */
  url: string;
  /** The same at Azure's path, where `model` names a deployment. */
  azureUrl: string;
  script: Script;
  /** Answers requests for a title, which `script` never sees and `requests` leaves out. */
  titles?: Script;
  /** Whose Chat Completions it imitates. */
  dialect: keyof typeof dialects;
  /** In tokens of four characters. */
  window?: number;
  maxOutput?: number;
  /** The refusal of a prompt that is over the window, in place of the API's own. */
  overflow?: Failure;
  /** Clear it to let the prompt cache expire. */
  cache: Set<string>;
  /** The requests that it took. */
  requests: ScriptedRequest[];
  /** Why it refused the others. */
  refusals: string[];
  close(): Promise<void>;
}

function apiAt(path: string, { dialect }: ScriptedModel): Api<unknown> | undefined {
  const apis = {
    '/chat/completions': dialects[dialect],
    '/v1/messages': messages,
    '/responses': responses,
    ':streamGenerateContent': gemini,
    '/converse-stream': converse,
  };
  return Object.entries(apis).find(([end]) => path.endsWith(end))?.[1];
}

function fail(response: ServerResponse, api: Api<unknown>, failure: Failure): void {
  const { status = 400, message = 'The model failed.', headers } = failure;
  const { body = api.errorBody({ ...failure, status, message }) } = failure;
  if (typeof body === 'string') response.writeHead(status, headers).end(body);
  else sendJson(response, status, body, headers);
}

function refusalOf(api: Api<unknown>, request: Received<unknown>, { overflow }: ScriptedModel) {
  const broken = firstFault(api.rules, (rule) => rule.broken(request));
  const tooLong = 'broken' in api.overflow && api.overflow.broken(request);
  const refusal = broken || (tooLong && (overflow ?? tooLong));
  return typeof refusal === 'string' ? { message: refusal } : refusal;
}

function answerOf(api: Api<unknown>, reply: ScriptedReply, limit: number): Omit<Answer, 'usage'> {
  const { text = [], calls = [], reasoning, reasoningTokens = tokensIn(reasoning ?? '') } = reply;
  if (reasoningTokens >= limit) {
    return { text: [], calls: [], reasoning, reasoningTokens: limit, finishReason: 'length' };
  }
  return {
    text: typeof text === 'string' ? [text] : text,
    calls: calls.map(({ id = api.callId(), name, arguments: input = {} }) => ({
      id,
      name,
      arguments: typeof input === 'string' ? input : JSON.stringify(input),
    })),
    reasoning,
    reasoningTokens,
    finishReason: reply.finishReason ?? (calls.length > 0 ? 'tool_calls' : 'stop'),
  };
}

async function serve(model: ScriptedModel, incoming: IncomingMessage, response: ServerResponse) {
  const path = incoming.url!.split('?')[0]!;
  if (path === '/api/ps' && model.dialect === 'ollama') {
    const context_length = model.window ?? dialects.ollama.window;
    return sendJson(response, 200, { models: [{ name: 'scripted:latest', context_length }] });
  }
  const api = apiAt(path, model);
  if (!api) return sendJson(response, 404, { error: { message: `No API is at ${path}.` } });
  const wire = {
    path,
    headers: incoming.headers,
    body: readJson(await text(incoming)) as ChatBody,
  };
  const received: Received<unknown> = {
    ...wire,
    ...api.read(wire.body),
    tokens: countTokens(api.blocks(wire.body)),
    window: model.window ?? api.window,
    maxOutput: model.maxOutput ?? api.maxOutput,
    asked: api.asked(wire.body) ?? undefined,
  };
  const refusal = refusalOf(api, received, model);
  if (refusal) {
    model.refusals.push(refusal.message ?? JSON.stringify(refusal.body));
    return fail(response, api, refusal);
  }

  const seen = 'truncate' in api.overflow ? api.overflow.truncate(received) : received;
  const usage = { ...useCache(model.cache, api.cache, api.blocks(seen.body)), input: seen.tokens };
  const request = scriptedRequest(api.read(seen.body), { ...wire, usage });
  if (!request.isTitle) model.requests.push(request);
  const scripted = await follow(request.isTitle ? (model.titles ?? ['']) : model.script, request);
  const reply = typeof scripted === 'string' ? { text: scripted } : scripted;
  if ('status' in reply) return fail(response, api, reply);
  const limit = received.asked ?? api.defaultOutput ?? received.maxOutput;
  await api.stream(response, received, { ...answerOf(api, reply, limit), usage });
}

/**
 * A model that follows a script, and refuses what a real provider refuses. The request's path
 * chooses the API. It always streams.
 */
export async function startModel(
  script: Script = ['Done.'],
  port?: number,
): Promise<ScriptedModel> {
  const server = await listen((incoming, response) => serve(model, incoming, response), port);
  const model: ScriptedModel = {
    url: `${server.origin}/v1`,
    azureUrl: `${server.origin}/openai/v1/`,
    script,
    dialect: 'common',
    cache: new Set(),
    requests: [],
    refusals: [],
    close: server.close,
  };
  return model;
}
