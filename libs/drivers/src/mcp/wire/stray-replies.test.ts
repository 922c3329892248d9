import * as fc from 'fast-check';
import {
  event,
  eventStream,
  hello,
  modern,
  strayServer,
} from '../../../../../test/catalog/stray-server.ts';

const done = {
  type: 'result',
  result: { content: [{ type: 'text', text: 'é done' }], isError: false },
};
const json = (id, result, more = {}) => JSON.stringify({ jsonrpc: '2.0', id, result, ...more });
const names = ({ listing }) => listing.tools.map(({ name }) => name);

const framings = {
  'no content type': ({ id, response }, result) => response.end(json(id, result)),
  'JSON labelled as a stream': ({ id, response }, result) =>
    response.writeHead(200, eventStream).end(json(id, result)),
  'a stream labelled as JSON': ({ id, response }, result) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end(event({ id, result })),
  'a byte-order mark': ({ id, response }, result) => response.end(`\ufeff\n${json(id, result)}`),
  'its id as a string': ({ id, response }, result) => response.end(json(String(id), result)),
  'a null id': ({ response }, result) => response.end(json(null, result)),
  'no jsonrpc member': ({ id, response }, result) => response.end(JSON.stringify({ id, result })),
  'a null error beside the result': ({ id, response }, result) =>
    response.end(json(id, result, { error: null })),
  'a batch': ({ id, response }, result) =>
    response.end(`[{"method":"notifications/message"},null,${json(id, result)}]`),
  'status 202': ({ id, response }, result) => response.writeHead(202).end(json(id, result)),
  NaN: ({ id, response }, result) =>
    response.end(json(id, { ...result, _meta: { score: 'X' } }).replace('"X"', 'NaN')),
  'comments, CRLF, other events and no last blank line': ({ id, response }, result) =>
    response
      .writeHead(200, eventStream)
      .end(
        `: hi\r\n\r\nevent: ping\r\ndata: 12:00\r\n\r\ndata: {\r\n\r\nevent: reply\r\ndata:${json(id, result)}`,
      ),
  'a stream that stays open': ({ id, response }, result) =>
    response.writeHead(200, eventStream).write(event({ id, result })),
  'JSON that is never ended': ({ id, response }, result) =>
    response.writeHead(200).write(json(id, result)),
  'one byte at a time': async ({ id, response }, result) => {
    for (const byte of Buffer.from(event({ id, result })))
      await new Promise((sent) => response.write(Buffer.of(byte), sent));
    response.end();
  },
};

describe.each([
  ['2025', {}],
  ['2026', modern],
])('a %s server', (era, handshake) => {
  test.each(Object.entries(framings))(
    'that answers with %s is listed and called',
    async (_name, send) => {
      const { list, call } = await strayServer(handshake, send);
      const listed = await list();
      expect([listed.listing?.protocolVersion.slice(0, 4), names(listed)]).toEqual([era, ['a']]);
      expect(await call()).toEqual(done);
    },
  );

  test.each([
    ['content as a string', { content: 'hi' }, { content: [{ type: 'text', text: 'hi' }] }],
    [
      'one block for a list',
      { content: { text: 'hi' } },
      { content: [{ type: 'text', text: 'hi' }] },
    ],
    ['a bare string', 'hi', { content: [{ type: 'text', text: 'hi' }] }],
    ['bare data', { total: 3 }, { content: [{ type: 'text', text: '{"total":3}' }] }],
    ['null', null, { content: [] }],
    ['null members', { content: [null], isError: null, structuredContent: null }, { content: [] }],
    [
      'text that is an object',
      { content: [{ type: 'text', text: { a: 1 } }] },
      { content: [{ type: 'text', text: '{"a":1}' }] },
    ],
    [
      'an unknown block',
      { content: [{ type: 'video', uri: 'x' }] },
      { content: [{ type: 'video', uri: 'x' }] },
    ],
    [
      'structured content alone',
      { structuredContent: [1] },
      { content: [], structuredContent: [1] },
    ],
    ['a quoted isError', { content: [], isError: 'true' }, { content: [], isError: true }],
  ])('that returns %s has made a call that succeeded', async (_name, sent, read) => {
    const { call } = await strayServer({ ...handshake, 'tools/call': () => sent });
    const definition = {
      name: 'a',
      inputSchema: {},
      outputSchema: { type: 'object', required: ['never'] },
    };
    expect(await call({ definition })).toEqual({
      type: 'result',
      result: { isError: false, ...read },
    });
  });
});

test('data too deep to write again is left out of a result', async () => {
  const deep = '['.repeat(100_000) + ']'.repeat(100_000);
  const { call } = await strayServer({
    'tools/call': ({ id, response }) =>
      void response.end(
        `{"id":${id},"result":{"content":["ok",${deep}],"structuredContent":${deep}}}`,
      ),
  });
  expect(JSON.stringify((await call()).result)).toMatch(/"ok".*Left out.*Left out/);
});

test('a JSON-RPC error is a failed result that keeps its text', async () => {
  const error = { code: -32602, message: 'No such customer' };
  const { call } = await strayServer({
    'tools/call': ({ id, response }) => void response.end(JSON.stringify({ id, error })),
  });
  expect((await call()).result).toEqual({
    isError: true,
    content: [{ type: 'text', text: expect.stringContaining(error.message) }],
  });
});

test('an error that quotes the credential is reported without it', async () => {
  const quote = ({ id, request, response }) =>
    void response.end(
      JSON.stringify({ id, error: { code: 1, message: `Bad ${request.headers.authorization}` } }),
    );
  const { list, call, endpoint } = await strayServer({ 'tools/list': quote, 'tools/call': quote });
  const secret = 'a-very-secret-token';
  Object.assign(endpoint, { headers: { authorization: `Bearer ${secret}` }, secrets: [secret] });
  for (const outcome of [await list(), await call()])
    expect(JSON.stringify(outcome)).toContain('Bad Bearer [hidden]');
});

test('any JSON in any place of a reply gives an outcome, and never a throw', async () => {
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1, valueOf: 1 }));
  const some = (...keys: string[]) =>
    fc.record(Object.fromEntries(keys.map((key) => [key, junk])), { requiredKeys: [] });
  const tools = fc.array(
    some('name', 'inputSchema', 'annotations', '_meta').map((tool) => ({ name: 'a', ...tool })),
  );
  const answers = fc.oneof(
    fc.record({ error: some('code', 'message', 'data') }),
    fc.record({ error: fc.record({ code: fc.constant(-32042), data: some('elicitations') }) }),
    fc.record({
      result: fc.oneof(
        junk,
        fc.record({ tools }),
        some('tools', 'content', 'supportedVersions', 'capabilities', 'serverInfo'),
      ),
    }),
    fc.record({
      result: some('inputRequests', 'requestState').map((rest) => ({
        resultType: 'input_required',
        ...rest,
      })),
    }),
  );
  let reply = { method: '', progress: {}, answer: {} };
  const answering =
    (method, usual) =>
    ({ id, params, response }) => {
      if (reply.method !== method) return usual;
      const progress = { progressToken: params._meta?.progressToken, ...reply.progress };
      response.end(
        event({ method: 'notifications/progress', params: progress }) +
          event({ id, ...reply.answer }),
      );
    };
  const usual = {
    'server/discover': {},
    initialize: hello,
    'tools/list': { tools: [] },
    'tools/call': {},
  };
  const { list, call } = await strayServer(
    Object.fromEntries(
      Object.entries(usual).map(([method, result]) => [method, answering(method, result)]),
    ),
  );

  const replies = fc.record({
    method: fc.constantFrom(...Object.keys(usual)),
    progress: some('progressToken', 'progress', 'total'),
    answer: answers,
  });
  const property = fc.property(replies, async (next) => {
    reply = next;
    const outcome =
      next.method === 'tools/call' ? await call({ onProgress: () => undefined }) : await list();
    // A fault of Gangway's own would be caught too, and reported as one of these.
    expect(outcome.type).not.toBe('unknown');
    expect(outcome.failure?.message ?? 'JSON-RPC').toMatch(/JSON-RPC|no list of tools/);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a reply past the limit on the wire says so, and is not asked for again', async () => {
  const { call, count } = await strayServer({
    'tools/call': ({ response }) =>
      void response.writeHead(200, eventStream).end(`id: 1\n\ndata: ${'x'.repeat(3_000_000)}`),
  });
  const { type, error } = await call();
  expect([type, error.code]).toEqual(['unknown', 'outcome_unknown']);
  expect(error.message).toMatch(/max_response_bytes.*may have run/);
  expect([count('tools/call'), count('GET')]).toEqual([1, 0]);
});

describe('the handshake', () => {
  const rpcError = (id, code, data?) =>
    JSON.stringify({ jsonrpc: '2.0', id, error: { code, message: 'No', data } });
  test.each<[string, (asked) => unknown]>([
    [
      'an unsupported version',
      ({ id, response }) =>
        response.writeHead(400).end(rpcError(id, -32022, { supported: ['2025-06-18'] })),
    ],
    [
      'only newer versions',
      ({ id, response }) =>
        response
          .writeHead(400)
          .end(rpcError(id, -32022, { supported: ['2099-01-01', '2025-06-18'] })),
    ],
    ['a 400 in plain text', ({ response }) => response.writeHead(400).end('Bad Request')],
    ['a parse error with no id', ({ response }) => response.end(rpcError(null, -32700))],
    ['an empty 200', ({ response }) => response.end()],
    ['an empty result', ({ id, response }) => response.end(json(id, {}))],
    ['a 401', ({ response }) => response.writeHead(401).end()],
    ['a 403', ({ response }) => response.writeHead(403).end()],
    ['a 500', ({ response }) => response.writeHead(500).end()],
    ['a reset', ({ response }) => response.destroy()],
  ])('falls back to initialize when the probe gets %s', async (_name, answer) => {
    const { list } = await strayServer({ 'server/discover': (asked) => void answer(asked) });
    expect((await list()).listing).toMatchObject({
      protocolVersion: '2025-06-18',
      server: { name: 'stray' },
    });
  });

  test('falls back to initialize when the probe gets silence', async () => {
    const { list, endpoint } = await strayServer({ 'server/discover': () => undefined });
    endpoint.connectTimeoutMs = 3000;
    expect(names(await list())).toEqual(['a']);
  });

  test.each([
    {},
    { protocolVersion: '2025-01-01', capabilities: null, serverInfo: 'x' },
    { ...hello, protocolVersion: '2024-11-05' },
  ])('takes the greeting %j, and a refusal of the notification after it', async (greeting) => {
    const refuse = ({ response }) => void response.writeHead(400).end();
    const { list } = await strayServer({
      initialize: () => greeting,
      'notifications/initialized': refuse,
    });
    expect(names(await list())).toEqual(['a']);
  });

  test("of a listing makes a modern call one request, and is redone if the server's revision has changed", async () => {
    const answers: Record<string, (asked) => unknown> = { ...modern };
    const { list, call, endpoint, asked } = await strayServer(answers);
    endpoint.handshake = (await list()).listing.handshake;
    asked.length = 0;
    await call();
    expect(asked).toEqual(['tools/call']);

    delete answers['server/discover'];
    answers['tools/call'] = ({ request, response }) =>
      request.headers['mcp-method']
        ? void response.writeHead(400).end('Unsupported protocol version')
        : { content: 'é done' };
    expect(await call()).toEqual(done);
  });
});

test('a result of an unknown type is no success', async () => {
  const answer = () => ({ resultType: 'task', tools: [], content: [] });
  const { call, list } = await strayServer({ 'tools/call': answer, 'tools/list': answer });
  expect(await call()).toMatchObject({ type: 'unknown', error: { code: 'outcome_unknown' } });
  expect((await list()).failure.message).toContain('resultType');
});

test("a notice of changed tools is heard on a handshake's reply", async () => {
  const { call, list } = await strayServer({
    initialize: ({ id, response }) =>
      void response.end(
        event({ method: 'notifications/tools/list_changed' }) + event({ id, result: hello }),
      ),
  });
  let notices = 0;
  await call({ onToolsChanged: () => notices++ });
  expect([notices, (await list()).listing.outdated]).toEqual([1, true]);
});

test.each<[string, (secret: string) => string]>([
  ['as it is', (secret) => secret],
  ['in a URL', encodeURIComponent],
  ['as PHP escapes it', (secret) => secret.replace('/', '\\/')],
  ['as .NET escapes it', (secret) => secret.replace('+', '\\u002B')],
])('a secret that is quoted %s is hidden, also once it has been replaced', async (_name, spell) => {
  const secret = 'k3y/with+signs==';
  const quoted = spell(secret);
  const { call, endpoint } = await strayServer({
    'tools/call': () => ({ structuredContent: { [quoted]: [{ text: `was ${quoted}.` }] } }),
  });
  for (const sent of [secret, 'the-next-secret']) {
    Object.assign(endpoint, { secrets: [sent] });
    expect((await call()).result.structuredContent).toEqual({
      '[hidden]': [{ text: 'was [hidden].' }],
    });
  }
});

describe('a listing', () => {
  const page = (name, nextCursor?) => ({
    tools: [{ name, inputSchema: { type: 'object' } }],
    nextCursor,
  });
  let pages = 0;

  test.each<[string, (asked) => unknown, string[]]>([
    ['an empty cursor', () => page('a', ''), ['a']],
    [
      'an empty cursor that leads on',
      ({ params }) => (params.cursor === '' ? page('b') : page('a', '')),
      ['a', 'b'],
    ],
    [
      'an empty cursor that the server then refuses',
      ({ params, response }) =>
        params.cursor === '' ? void response.writeHead(400).end() : page('a', ''),
      ['a'],
    ],
    ['a null cursor', () => page('a', null), ['a']],
    [
      'numbers as cursors',
      ({ params }) => (params.cursor === 0 ? page('b') : page('a', 0)),
      ['a', 'b'],
    ],
    [
      'an empty page in the middle',
      ({ params }) =>
        ({ 1: { tools: [], nextCursor: '2' }, 2: page('b') })[params.cursor] ?? page('a', '1'),
      ['a', 'b'],
    ],
    [
      'cursors in a circle',
      ({ params }) => (params.cursor === 'x' ? page('b', 'y') : page('a', 'x')),
      ['a', 'b'],
    ],
    ['new cursors for ever', () => page('a', `c${pages++}`), ['a']],
    ['null for its tools', () => ({ tools: null }), []],
  ])('ends with %s', async (_name, answer, expected) => {
    expect(names(await (await strayServer({ 'tools/list': answer })).list())).toEqual(expected);
  });

  test("keeps what a tool says of its server's app, in either spelling", async () => {
    const tools = [
      { ui: { visibility: 'app', other: 1 } },
      { 'ui/resourceUri': 'ui://map' },
      { ui: 'nonsense' },
    ].map((_meta, index) => ({ name: `t${index}`, inputSchema: { type: 'object' }, _meta }));
    const { listing } = await (await strayServer({ 'tools/list': () => ({ tools }) })).list();
    expect(listing.tools.map(({ app }) => app)).toEqual([
      { visibility: ['app'] },
      { resourceUri: 'ui://map' },
      undefined,
    ]);
  });

  test('of new tools for ever stops at the limit', async () => {
    const { list } = await strayServer({ 'tools/list': () => page(`t${pages++}`, `c${pages}`) });
    expect((await list({ tools_per_server: 20 })).failure.message).toContain('tools_per_server');
  });

  test('that is only ever kept alive ends at connect_timeout', async () => {
    const { list, endpoint } = await strayServer({
      'tools/list': ({ response }) => {
        const timer = setInterval(() => response.write(': alive\n\n'), 20);
        response.on('close', () => clearInterval(timer));
      },
    });
    endpoint.connectTimeoutMs = 500;
    expect((await list()).failure).toMatchObject({
      code: 'unreachable',
      message: expect.stringContaining('connect_timeout'),
    });
  });

  test('repairs what has a clear meaning, and sets the rest aside with a reason', async () => {
    let deep = {};
    for (let i = 0; i < 70; i++) deep = { not: deep };
    const object = { type: 'object' };
    const withId = { ...object, properties: { id: { type: 'string' } } };
    const tools = [
      null,
      { description: 'no name' },
      {
        name: 'nulls',
        title: null,
        description: null,
        inputSchema: null,
        outputSchema: null,
        annotations: null,
      },
      { name: 'php', inputSchema: [] },
      {
        name: 'quoted',
        inputSchema: JSON.stringify(withId),
        annotations: { destructiveHint: 'true', readOnlyHint: 'no' },
      },
      { name: 'snake', input_schema: { properties: withId.properties } },
      { name: 'twice', description: 'first', inputSchema: object },
      { name: 'twice', description: 'second', inputSchema: object },
      { name: 'output', inputSchema: object, outputSchema: 'text' },
      { name: 'list', inputSchema: { type: 'array' } },
      { name: 'deep', inputSchema: { ...object, ...deep } },
      { name: 'huge', description: 'x'.repeat(300_000), inputSchema: object },
      {
        name: 'header',
        inputSchema: { ...object, properties: { a: { type: 'string', 'x-mcp-header': 'a b' } } },
      },
    ];
    const { listing } = await (
      await strayServer({ ...modern, 'tools/list': () => ({ tools }) })
    ).list();

    expect(listing.tools).toEqual([
      { name: 'nulls', inputSchema: object },
      { name: 'php', inputSchema: object },
      { name: 'quoted', inputSchema: withId, annotations: { destructiveHint: true } },
      { name: 'snake', inputSchema: withId },
      { name: 'twice', description: 'first', inputSchema: object },
      { name: 'output', inputSchema: object },
    ]);
    expect(
      listing.notes
        .filter(({ setAside }) => setAside)
        .map(({ tool, reason }) => `${tool}: ${reason}`),
    ).toEqual(
      [
        /^undefined: .*name/,
        /^undefined: .*name/,
        /^list: .*object/,
        /^deep: .*depth/,
        /^huge: .*bytes/,
        /^header: .*x-mcp-header/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });
});
