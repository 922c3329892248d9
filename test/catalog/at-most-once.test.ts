import { eventually } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { serve, toolPaths } from './catalog-api.ts';
import { closeAfterTest } from './close-after-test.ts';
import { eventStream } from './stray-server.ts';

const rpcError = (id, code, message) =>
  JSON.stringify({ jsonrpc: '2.0', id, error: { code, message } });
const status =
  (code: number, headers = {}) =>
  (response) =>
    response.writeHead(code, headers).end();

/** The tool has run by the time that each of these happens. */
const faultsAfterRunning = {
  'a reset before any reply': (response) => response.socket.resetAndDestroy(),
  'a close before any reply': (response) => response.socket.end(),
  'a stream that closes at once': (response) => response.writeHead(200, eventStream).end(),
  'a stream that is cut in mid-event': (response) =>
    response
      .writeHead(200, eventStream)
      .write('data: {"jsonrpc":"2.0","id', () => response.destroy()),
  'a cut stream that cannot be resumed': (response) =>
    response.writeHead(200, eventStream).end('id: 1\ndata:\n\n'),
  'half of a JSON body': (response) =>
    response.writeHead(200).end('{"jsonrpc":"2.0","result":{"con'),
  'a page of HTML': (response) => response.writeHead(200).end('<h1>Done</h1>'),
  "another request's answer": (response) =>
    response.writeHead(200).end('{"jsonrpc":"2.0","id":"other","result":{}}'),
  'a 202': status(202),
  'a 303': status(303, { location: '/mcp' }),
  'a 408': status(408),
  'a 500': status(500),
  'a 500 that names the session': (response, id) =>
    response.writeHead(500).end(rpcError(id, -32603, 'Session not found')),
  'a 502': status(502),
  'a 503': status(503, { 'retry-after': '0' }),
  'a 504': status(504),
};

describe.each(['modern', 'legacy'] as const)('with a %s server', (era) => {
  async function faulty(tools = [{ name: 'charge' }], settings = '') {
    const served = await serve({ era, tools }, settings);
    await eventually(async () => expect(await toolPaths(served.ann)).toHaveLength(1));
    const sent = () => served.mcp.requests.filter(({ rpc }) => rpc === 'tools/call').length;
    const fail = (fault, times = Infinity) => {
      served.mcp.intercept = (request, response, message) => {
        if (request.headers['last-event-id']) return !!response.writeHead(405).end();
        if (message?.method !== 'tools/call' || times-- <= 0) return false;
        fault(response, message.id);
        return true;
      };
    };
    return { ...served, sent, fail, charge: () => served.ann.invoke('/mcp/crm/charge') };
  }

  test('a call that may have run is sent once, its outcome is unknown, and the next call works', async () => {
    const { sent, fail, charge } = await faulty();
    for (const [name, fault] of Object.entries(faultsAfterRunning)) {
      const before = sent();
      fail(fault, 1);
      const { body } = await charge();
      expect([name, body.error?.code, sent() - before]).toEqual([name, 'outcome_unknown', 1]);
      expect([name, (await charge()).status, sent() - before]).toEqual([name, 200, 2]);
    }
  });

  test('a call that is turned away is not sent again, or once for each definite refusal', async () => {
    const { mcp, sent, fail, charge } = await faulty();
    const elsewhere = closeAfterTest(await startMcpServer({ era }));
    const refusals = [
      ['a 401', status(401), 1, 'auth_expired'],
      ['a 403', status(403), 1, 'forbidden'],
      ['a 413', status(413), 1, 'too_large'],
      ['a 421', status(421), 1, 'config_error'],
      ['a 429', status(429, { 'retry-after': '1' }), 1, 'rate_limited'],
      ['a redirect to another origin', status(307, { location: elsewhere.url }), 1, 'config_error'],
      ['endless redirects', status(307, { location: '/mcp/' }), 2, 'config_error'],
      ['a 404 on every session', status(404), era === 'legacy' ? 2 : 1, 'config_error'],
    ] as const;
    for (const [name, fault, sends, code] of refusals) {
      const before = sent();
      fail(fault);
      const { body } = await charge();
      expect([name, body.error?.code, sent() - before]).toEqual([name, code, sends]);
    }
    expect([mcp.executions, elsewhere.requests]).toEqual([[], []]);
  });

  test('a redirect within the origin runs the call once', async () => {
    const { mcp, fail, charge } = await faulty();
    fail(status(308, { location: '/mcp?moved' }), 1);
    expect((await charge()).status).toBe(200);
    expect(mcp.executions).toHaveLength(1);
  });

  test('a server that is down before the call is unreachable, not unknown', async () => {
    const { mcp, charge } = await faulty();
    await mcp.close();
    expect((await charge()).body.error.code).toBe('unreachable');
  });

  test('a connection that dies after the answer leaves the call a success', async () => {
    const { sent, fail, charge } = await faulty();
    fail((response, id) => {
      const answer = JSON.stringify({
        jsonrpc: '2.0',
        id,
        result: { content: [{ type: 'text', text: 'paid' }] },
      });
      response
        .writeHead(200, eventStream)
        .write(`data: ${answer}\n\n`, () => response.socket.end());
    });
    expect((await charge()).body).toMatchObject({ content: [{ text: 'paid' }], isError: false });
    expect(sent()).toBe(1);
  });

  test('a call that stalls ends at its timeout, and is cancelled upstream and not sent again', async () => {
    const tools = [{ name: 'charge', handler: () => new Promise(() => undefined) }];
    const { mcp, sent, fail, charge } = await faulty(tools, 'timeout: 4s');
    // The third call reaches the tool, which never ends.
    const stalls = [
      () => undefined,
      (response) => response.writeHead(200, eventStream).write(': working\n\n'),
    ];
    fail((response) => stalls.shift()(response), stalls.length);

    for (const { body } of await Promise.all([charge(), charge(), charge()])) {
      expect(body.error).toMatchObject({
        code: 'outcome_unknown',
        message: expect.stringContaining('timeout'),
      });
    }
    await eventually(() => expect(mcp.executions).toMatchObject([{ cancelled: true }]));
    expect(sent()).toBe(3);
  });

  if (era === 'legacy') {
    test('a lost session is started afresh, and the call goes again only if it was refused', async () => {
      const { mcp, fail, charge } = await faulty();
      const sessions = () => mcp.requests.filter(({ rpc }) => rpc === 'initialize');
      await charge();
      const opened = sessions().length;

      await mcp.dropSessions();
      expect((await charge()).status).toBe(200);
      fail(
        (response) =>
          response.writeHead(400).end(rpcError(null, -32000, 'No valid session ID provided')),
        1,
      );
      expect((await charge()).status).toBe(200);
      expect(mcp.executions).toHaveLength(3);

      fail(
        (response, id) =>
          response
            .writeHead(200, eventStream)
            .end(`data: ${rpcError(id, -32603, 'Session expired')}\n\n`),
        1,
      );
      expect((await charge()).body.isError).toBe(true);
      expect(mcp.executions).toHaveLength(3);
      expect((await charge()).body.isError).toBe(false);
      expect(
        sessions()
          .slice(opened)
          .map(({ headers }) => headers['mcp-session-id']),
      ).toEqual(Array(3).fill(undefined));
    });
  } else {
    test('after a header mismatch the tool is listed again, and the call goes once more with its headers', async () => {
      const { mcp, ann, sent } = await faulty();
      const owner = { type: 'string', 'x-mcp-header': 'Owner' };
      mcp.setTools([{ name: 'charge', inputSchema: { type: 'object', properties: { owner } } }], {
        notify: false,
      });
      mcp.intercept = (request, response, message) =>
        message?.method === 'tools/call' &&
        !request.headers['mcp-param-owner'] &&
        !!response.writeHead(400).end(rpcError(message.id, -32020, 'Header mismatch'));

      expect((await ann.invoke('/mcp/crm/charge', { owner: 'Zoë' })).body.isError).toBe(false);
      expect(mcp.executions).toMatchObject([
        { headers: { 'mcp-param-owner': '=?base64?Wm/Dqw==?=' } },
      ]);
      expect(sent()).toBe(2);

      expect((await ann.invoke('/mcp/crm/charge')).body.error.code).toBe('config_error');
      expect(sent()).toBe(4);
    });
  }
});
