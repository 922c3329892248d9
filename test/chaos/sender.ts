import { Agent, request } from 'undici';
import { bearer } from '../harness/http.ts';

export const invokeBody = (path: string, input = '{}') => `{"path":"${path}","arguments":${input}}`;

/** Sends ready JSON text, on connections of its own. */
export function jsonSender() {
  const dispatcher = new Agent();
  async function post(url: string, token: string, body: string | Buffer, headers: object = {}) {
    const all = { ...bearer(token), 'content-type': 'application/json', ...headers };
    const reply = await request(url, { method: 'POST', headers: all, body, dispatcher });
    return { status: reply.statusCode, body: Buffer.from(await reply.body.arrayBuffer()) };
  }
  return { post, close: () => dispatcher.destroy() };
}
