import {
  type Asked,
  event,
  eventStream,
  hello,
  strayServer,
} from '../../../../../test/catalog/stray-server.ts';

const ok = { content: [{ type: 'text', text: 'ok' }] };
const stateful = {
  initialize: ({ response }: Asked) => (response.setHeader('mcp-session-id', 'one'), hello),
};
const failing =
  (status: number, error: object) =>
  ({ id, response }: Asked) =>
    void response.writeHead(status).end(JSON.stringify({ jsonrpc: '2.0', id, error }));
const streaming =
  (messages: (id: unknown) => object[]) =>
  ({ id, response }: Asked) =>
    void response.writeHead(200, eventStream).end(messages(id).map(event).join(''));

test('a notification that spells out its null members is not taken for the answer', async () => {
  const blank = { id: null, method: null, params: null, result: null, error: null };
  const server = await strayServer({
    'tools/call': streaming((id) => [
      { ...blank, method: 'notifications/message', params: { level: 'info', data: 'Working' } },
      { ...blank, id, result: ok },
    ]),
  });
  expect((await server.call()).result).toMatchObject(ok);
});

test.each([
  [{ result: {}, error: { code: -32000, message: 'No such order' } }, true],
  [{ result: { content: null }, error: { code: -32000, message: 'No such order' } }, true],
  [{ result: {}, error: { code: 0, message: '' } }, false],
  [{ result: ok, error: { code: -32000, message: 'Slow' } }, false],
])(
  'of the result and the error in %j, the one that says something counts',
  async (both, isError) => {
    const server = await strayServer({ 'tools/call': streaming((id) => [{ id, ...both }]) });
    expect((await server.call()).result.isError).toBe(isError);
  },
);

test("a tool's own failure that speaks of a session is not sent again, even under 400", async () => {
  const error = { code: -32603, message: 'Charged, but the checkout session has expired' };
  const server = await strayServer({ ...stateful, 'tools/call': failing(400, error) });
  expect((await server.call()).result.isError).toBe(true);
  expect(server.count('tools/call')).toBe(1);
});

test('an argument that is named for a session does not cost the session and its state', async () => {
  const error = { code: -32602, message: 'Invalid arguments: session_name is required' };
  const server = await strayServer({ ...stateful, 'tools/call': failing(200, error) });
  await server.call();
  await server.call();
  expect(server.count('initialize')).toBe(1);
});

test.each([424, 460, 499])("a gateway's %i leaves the outcome unknown", async (status) => {
  const server = await strayServer({
    'tools/call': ({ response }) => void response.writeHead(status).end('The runtime failed'),
  });
  expect(await server.call()).toMatchObject({
    type: 'unknown',
    error: { code: 'outcome_unknown' },
  });
});

test('a flood of large log messages is cut down, and the call succeeds', async () => {
  const log = (data: unknown) => ({ method: 'notifications/message', params: { data } });
  const server = await strayServer({
    'tools/call': streaming((id) => [
      log({ text: 'x'.repeat(100_000) }),
      ...Array.from({ length: 1000 }, (_, index) => log(index)),
      { id, result: ok },
    ]),
  });
  const logs = [];
  const { result } = await server.call({
    logs: { level: 'info', onMessage: (one) => logs.push(one) },
  });
  expect(result).toMatchObject(ok);
  expect([logs.length, logs[0].data.length]).toEqual([200, 8192]);
});
