import { Egress } from '#egress';
import { type Handler, listen } from '../../../../../examples/loopback.ts';
import { listTools } from './list-tools.ts';

const egress = new Egress({
  allowed_hosts: [],
  allow_private_addresses: true,
  allowed_private_hosts: [],
  max_response_bytes: 100_000,
});
afterAll(() => egress.close());

const streaming =
  (event: string): Handler =>
  (_request, response) =>
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .write(`: hello\r\n\r\nevent: ${event}\r\ndata: /messages?sessionId=1\r\n\r\n`);
const answering =
  (status: number): Handler =>
  (_request, response) =>
    response.writeHead(status).end('<html>');

async function failureOf(onPost: Handler, onGet: Handler) {
  const server = await listen((request, response) =>
    (request.method === 'GET' ? onGet : onPost)(request, response),
  );
  const http = egress.for({ orgSlug: 'acme', purpose: 'mcp' });
  const outcome = await listTools(
    { http, url: `${server.origin}/sse`, headers: {}, connectTimeoutMs: 1000 },
    { tools_per_server: 10, tool_definition_bytes: 1000, tool_definition_depth: 10 },
  ).finally(server.close);
  return outcome.failure;
}

test.concurrent.each([
  ...[200, 202, 400, 404, 405, 500].map((status) => [String(status), answering(status)]),
  ['the stream itself', streaming('endpoint')],
  ['nothing', () => {}],
  ['a hang-up', (request) => request.socket.destroy()],
])('the old transport is named when a POST gets %s', async (_name, onPost) => {
  expect(await failureOf(onPost, streaming('endpoint'))).toMatchObject({
    code: 'config_error',
    message: expect.stringContaining('old HTTP+SSE transport'),
  });
});

test.concurrent('another stream of events is not taken for it', async () => {
  const { message } = await failureOf(answering(404), streaming('price'));
  expect(message).toContain('failed the handshake: HTTP 404');
});
