import { randomUUID } from 'node:crypto';
import { type Dispatcher, request } from 'undici';
import { bearer } from '../test/harness/index.ts';
import {
  answer,
  briefPrefix,
  type CallArguments,
  calledPath,
  heldPrompt,
  inJson,
  promptOf,
  record,
} from './upstream/workload.ts';

export type Reply = Promise<Dispatcher.ResponseData>;

/** A user of Gangway, or of a peer, which takes any token. */
export interface Client {
  runtimeUrl: string;
  token: string;
}

let serial = 0;

export function post(
  url: string,
  body: object | string,
  headers: Record<string, string> = {},
): Reply {
  return request(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...headers,
    },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
}

/** Without an id, it starts a conversation. */
export function postMessage(
  { runtimeUrl, token }: Client,
  text: string,
  id: string = randomUUID(),
  files: object[] = [],
): Reply {
  const messages = [{ id: randomUUID(), role: 'user', parts: [...files, { type: 'text', text }] }];
  return post(`${runtimeUrl}/v1/chat`, { id, messages }, bearer(token));
}

export function answerOf(events: string): string {
  const deltas = [...events.matchAll(/^data: (\{"type":"text-delta".*)$/gm)];
  return deltas.map(([, json]) => JSON.parse(json!).delta).join('');
}

/** Sends a message that was never sent before, and checks the whole answer. */
export async function chat(
  client: Client,
  prefix = 'Question',
  id?: string,
  files?: object[],
): Promise<void> {
  const text = `${prefix} ${serial++}`;
  const events = await (await postMessage(client, text, id, files)).body.text();
  // A notice would say that a file was left out.
  if (
    answerOf(events) !== answer(promptOf(text)).join('') ||
    (files && events.includes('"data-notice"'))
  ) {
    throw new Error(`${client.runtimeUrl} gave a wrong answer, ending: ${events.slice(-600)}`);
  }
}

export function chatBriefly(client: Client, id?: string): Promise<void> {
  return chat(client, briefPrefix, id);
}

/** Waits for the model's first words in answer to `heldPrompt`, and leaves the stream open. */
export async function firstWords(reply: Reply): Reply {
  const response = await reply;
  await new Promise<void>((resolve, reject) => {
    let text = '';
    response.body
      .on('data', (bytes) => (text += bytes).includes(heldPrompt) && resolve())
      .on('end', () => reject(new Error(`The stream ended early: ${text.slice(-600)}`)))
      .on('error', reject);
  });
  return response;
}

/** Python escapes all that is not ASCII. */
function unicodeIn(json: string): string {
  return json.replace(/\\u([\da-f]{4})/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

/** Makes a call with a new key, and checks the result as far as no limit cuts it. */
export async function call(
  send: (input: CallArguments) => Reply,
  options: Omit<CallArguments, 'key'> = {},
): Promise<void> {
  const key = `key ${serial++}`;
  const reply = await (await send({ key, ...options })).body.text();
  const expected = inJson(record(key, Math.min(options.size ?? 1000, 100_000)));
  if (!reply.includes(expected) && !unicodeIn(reply).includes(expected)) {
    throw new Error(`A call gave a wrong result: ${reply.slice(0, 600)}`);
  }
}

export function invoker(
  { runtimeUrl, token }: Client,
  path = calledPath,
): Parameters<typeof call>[0] {
  return (input) => post(`${runtimeUrl}/v1/invoke`, { path, arguments: input }, bearer(token));
}
