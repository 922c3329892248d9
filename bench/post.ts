import { randomUUID } from 'node:crypto';
import { type Dispatcher, request } from 'undici';

export function post(
  url: string,
  body: object,
  headers: Record<string, string> = {},
): Promise<Dispatcher.ResponseData> {
  return request(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...headers,
    },
    body: JSON.stringify(body),
  });
}

/** Sends the first message of a new conversation. */
export function postMessage(
  origin: string,
  text: string,
  token = '',
  id = randomUUID(),
): Promise<Dispatcher.ResponseData> {
  const messages = [{ id: randomUUID(), role: 'user', parts: [{ type: 'text', text }] }];
  return post(`${origin}/v1/chat`, { id, messages }, { authorization: `Bearer ${token}` });
}
