import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listen, sendJson } from '../../examples/loopback.ts';

export interface ApiRequest {
  method: string;
  /** As it was sent: the path and the query. */
  target: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

type Handler = (request: ApiRequest, response: ServerResponse) => unknown;

/** An OpenAPI 3 document with these paths. */
export const openApi = (paths: object, rest: object = {}) => ({
  openapi: '3.0.3',
  info: { title: 'Shop', version: '7' },
  paths,
  ...rest,
});

/** A REST API below `/v1`, with its document at `/openapi.json`. It keeps each request. */
export async function startRestApi(document: object | string = openApi({})) {
  const server = await listen(async (incoming, response) => {
    const { method = '', url: target = '', headers } = incoming;
    const request = { method, target, headers, body: await buffer(incoming) };
    if (target === '/openapi.json') {
      api.documentRequests.push(request);
      response.end(typeof api.document === 'string' ? api.document : JSON.stringify(api.document));
      return;
    }
    api.requests.push(request);
    await api.handler(request, response);
  });
  const api = {
    origin: server.origin,
    url: `${server.origin}/v1`,
    documentUrl: `${server.origin}/openapi.json`,
    document,
    handler: ((_request, response) => sendJson(response, 200, { ok: true })) as Handler,
    requests: [] as ApiRequest[],
    documentRequests: [] as ApiRequest[],
    close: () => server.close(),
  };
  return api;
}

export type RestApi = Awaited<ReturnType<typeof startRestApi>>;
