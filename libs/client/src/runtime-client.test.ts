import { once } from 'node:events';
import { createServer } from 'node:http';
import { exactJson } from './exact-json.ts';
import { RuntimeClient } from './runtime-client.ts';

let server, reply, requests, issued;

function clientWith(token = {}) {
  const runtime_url = `http://127.0.0.1:${server.address().port}`;
  return new RuntimeClient({
    getToken: async () => ({
      access_token: `token-${++issued}`,
      expires_in: 600,
      runtime_url,
      ...token,
    }),
  });
}

const refusal = (code) => JSON.stringify({ error: { code, message: 'No.', connector: 'linear' } });

beforeEach(async () => {
  [requests, issued, reply] = [[], 0, () => [200, '{}']];
  server = createServer((request, response) => {
    requests.push(`${request.url} ${request.headers.authorization}`);
    const [status, body] = reply(request.headers.authorization);
    response.writeHead(status, { connection: 'close' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
});

afterEach(() => server.close());

test('requests that are refused together share one new token', async () => {
  reply = (header) =>
    header === 'Bearer token-1' ? [401, refusal('unauthenticated')] : [200, '{}'];
  const client = clientWith();
  await Promise.all([client.tools(), client.agents(), client.conversations()]);
  expect(issued).toBe(2);
  expect(requests).toHaveLength(6);
});

test('a token near its end is replaced before it is refused', async () => {
  const client = clientWith({ expires_in: 0 });
  await client.tools();
  await client.tools();
  expect(requests).toEqual(['/v1/tools Bearer token-1', '/v1/tools Bearer token-2']);
});

test('a second refusal reaches the caller', async () => {
  reply = () => [401, refusal('unauthenticated')];
  await expect(clientWith().tools()).rejects.toMatchObject({ code: 'unauthenticated' });
  expect(requests).toHaveLength(2);
});

test.each([
  [502, refusal('outcome_unknown'), { code: 'outcome_unknown', details: { connector: 'linear' } }],
  [
    504,
    '<h1>Gateway timeout</h1>',
    { code: 'outcome_unknown', message: expect.stringContaining('504') },
  ],
])('an invoke that fails with %i is not sent again', async (status, body, error) => {
  reply = () => [status, body];
  await expect(clientWith().invoke('/mcp/linear/create-issue')).rejects.toMatchObject(error);
  expect(requests).toHaveLength(1);
});

test('a lost reply invites a retry only if the call has a key, or never left', async () => {
  const client = clientWith();
  const codeOf = (options = {}) =>
    client.invoke('/mcp/linear/create-issue', {}, options).catch(({ code }) => code);
  server.removeAllListeners('request').on('request', ({ socket }) => socket.destroy());
  expect(await codeOf()).toBe('outcome_unknown');
  expect(await codeOf({ idempotencyKey: 'order-1' })).toBe('unavailable');

  server.removeAllListeners('request').on('request', ({ socket }, response) => {
    response.write('{"content":', () => socket.destroy());
  });
  expect(await codeOf()).toBe('outcome_unknown');

  await once(server.close(), 'close');
  expect(await codeOf()).toBe('unavailable');
});

test('an id stays one path segment', async () => {
  await clientWith().conversation('../cards/a?b');
  expect(requests).toEqual(['/v1/conversations/..%2Fcards%2Fa%3Fb Bearer token-1']);
});

test('a token source that gives too little is told what to give', async () => {
  await expect(clientWith({ runtime_url: undefined }).tools()).rejects.toThrow(/runtime_url/);
});

test('arguments to approve show their invisible characters, and mean the same', () => {
  const args = { to: 'ada\u202e@example.com', note: 'hi\u{e0041}', name: 'Zoë' };
  expect(exactJson(args)).toMatch(/ada\\u202e@.*hi\\udb40\\udc41.*Zoë/s);
  expect(JSON.parse(exactJson(args))).toEqual(args);
});
