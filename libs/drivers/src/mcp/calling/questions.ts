import { isJsonObject, type JsonObject, type Question, type QuestionAnswer } from '#contracts';
import { cleanText, jsonBytes, nestedDeeperThan, parseJson } from '#mcp';
import type { Endpoint } from '../../common/driver.ts';
import { elicit, listRoots, sample } from '../wire/exchange.ts';
import { readRoots } from './roots.ts';
import { readCompletion, readPrompt } from './sampling.ts';

const maxQuestions = 10;
const maxFormBytes = 64 * 1024;
const maxStateLength = 256 * 1024;

/** What a call needs beside the answers in order to go on. Callers hold it as opaque text. */
interface Paused {
  requestState?: string;
  defaults: Record<string, JsonObject>;
  /** The keys whose answers are completions. */
  prompts?: string[];
  /** Those whose answers are lists of roots. */
  roots?: string[];
}

/** A server's request for input, unless it cannot be passed on safely. */
export function readQuestion(request: unknown, endpoint: Endpoint): Question | undefined {
  if (!isJsonObject(request)) return undefined;
  if (request.method === sample && endpoint.sampling) return readPrompt(request.params);
  if (request.method === listRoots && endpoint.roots) return { mode: 'roots' };
  return request.method === elicit ? readElicitation(request.params, endpoint.url) : undefined;
}

function readElicitation(params: unknown, serverUrl: string): Question | undefined {
  if (!isJsonObject(params)) return undefined;
  const message = cleanText(params.message, 4000) ?? 'The server needs your input.';
  if (params.mode === 'url' || (params.mode == null && params.url != null)) {
    const url = URL.parse(cleanText(params.url) ?? '');
    // A page may use plain http only where the operator lets the server itself use it.
    const safe = url?.protocol === 'https:' || url?.protocol === new URL(serverUrl).protocol;
    return url && safe && url.href.length <= 8192
      ? { mode: 'url', message, url: url.href }
      : undefined;
  }
  const schema = isJsonObject(params.requestedSchema) ? params.requestedSchema : {};
  if (nestedDeeperThan(schema, 16) || jsonBytes(schema) > maxFormBytes) return undefined;
  const fields = Object.entries(isJsonObject(schema.properties) ? schema.properties : {});
  const properties = Object.fromEntries(fields.filter(([, field]) => isJsonObject(field)));
  const required = Array.isArray(schema.required)
    ? schema.required.filter((name) => typeof name === 'string' && Object.hasOwn(properties, name))
    : undefined;
  return { mode: 'form', message, requestedSchema: { type: 'object', properties, required } };
}

export function formDefaults(question: Question): JsonObject | undefined {
  if (question.mode !== 'form') return undefined;
  const fields = Object.entries(question.requestedSchema.properties as Record<string, JsonObject>);
  return Object.fromEntries(
    fields
      .filter(([, field]) => field.default != null)
      .map(([name, field]) => [name, field.default]),
  );
}

/** An answer as the server takes it: only an accepted form has content, with defaults filled in. */
export function wireAnswer(answer: QuestionAnswer, defaults?: JsonObject): QuestionAnswer {
  if (answer.action !== 'accept' || !defaults) return { action: answer.action };
  return { action: 'accept', content: { ...defaults, ...answer.content } };
}

/** The questions that a server needs answered before it runs a call, unless any cannot be asked. */
export function pause(
  requests: [key: string, request: unknown][],
  requestState: unknown,
  endpoint: Endpoint,
): { questions: Record<string, Question>; state: string } | undefined {
  const state = typeof requestState === 'string' ? requestState : undefined;
  if (requests.length > maxQuestions || (state?.length ?? 0) > maxStateLength) return undefined;
  if (requests.length === 0 && state === undefined) return undefined;
  const asked: [string, Question][] = [];
  for (const [key, request] of requests) {
    const question = readQuestion(request, endpoint);
    if (!question || key.length > 256) return undefined;
    asked.push([key, question]);
  }
  const defaults = Object.fromEntries(
    asked.map(([key, question]) => [key, formDefaults(question)]),
  );
  const keysOf = (wanted: Question['mode']): string[] =>
    asked.filter(([, { mode }]) => mode === wanted).map(([key]) => key);
  const [prompts, roots] = [keysOf('sampling'), keysOf('roots')];
  return {
    questions: Object.fromEntries(asked),
    state: JSON.stringify({ requestState: state, defaults, prompts, roots }),
  };
}

/** Revision 2026-07-28 has no way to tell a server that its prompt got no completion. */
export function lacksCompletion(answers: Record<string, QuestionAnswer>, state = '{}'): boolean {
  const { prompts = [] } = parseJson(state) as Paused;
  return prompts.some((key) => !readCompletion(answers[key]!));
}

/** The members of `tools/call` that continue it under revision 2026-07-28. */
export function continuationParams(
  answers: Record<string, QuestionAnswer>,
  state = '{"defaults":{}}',
): JsonObject {
  const { requestState, defaults, prompts, roots } = parseJson(state) as Paused;
  const responses = Object.entries(answers).map(([key, answer]) => [
    key,
    prompts?.includes(key)
      ? readCompletion(answer)
      : roots?.includes(key)
        ? readRoots(answer)
        : wireAnswer(answer, defaults[key] ?? answer.content),
  ]);
  return {
    requestState,
    inputResponses: responses.length > 0 ? Object.fromEntries(responses) : undefined,
  };
}
