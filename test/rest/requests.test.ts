import * as fc from 'fast-check';
import { fetchDocument } from '#drivers';
import { sendJson } from '../../examples/loopback.ts';
import { closing } from '../chat/scene.ts';
import { openApi, startRestApi } from '../servers/rest-api.ts';
import { parameter, toolsOf, useDriver } from './driving.ts';

const driver = useDriver();
const tool = (operation: object = {}, method = 'get', path = '/a') =>
  toolsOf(openApi({ [path]: { [method]: { operationId: 'a', ...operation } } })).a;
const taking = (type: string, media: object) =>
  tool({ requestBody: { content: { [type]: media } } }, 'post');

const list = ['a b', 'c,d'];
const object = { r: 1, g: 'x&y' };

test.each([
  ['path', 'simple', false, 'a%20b,c%2Cd', 'r,1,g,x%26y'],
  ['path', 'simple', true, 'a%20b,c%2Cd', 'r=1,g=x%26y'],
  ['path', 'label', false, '.a%20b,c%2Cd', '.r,1,g,x%26y'],
  ['path', 'label', true, '.a%20b.c%2Cd', '.r=1.g=x%26y'],
  ['path', 'matrix', false, ';v=a%20b,c%2Cd', ';v=r,1,g,x%26y'],
  ['path', 'matrix', true, ';v=a%20b;v=c%2Cd', ';r=1;g=x%26y'],
  ['query', 'form', true, 'v=a%20b&v=c%2Cd', 'r=1&g=x%26y'],
  ['query', 'form', false, 'v=a%20b,c%2Cd', 'v=r,1,g,x%26y'],
  ['query', 'spaceDelimited', false, 'v=a%20b%20c%2Cd', 'v=r%201%20g%20x%26y'],
  ['query', 'pipeDelimited', false, 'v=a%20b%7Cc%2Cd', 'v=r%7C1%7Cg%7Cx%26y'],
  ['query', 'deepObject', true, 'v%5B0%5D=a%20b&v%5B1%5D=c%2Cd', 'v%5Br%5D=1&v%5Bg%5D=x%26y'],
  ['header', 'simple', false, 'a b,c,d', 'r,1,g,x&y'],
  ['header', 'simple', true, 'a b,c,d', 'r=1,g=x&y'],
  ['cookie', 'form', false, 'v=a%20b,c%2Cd', 'v=r,1,g,x%26y'],
])(
  'a %s parameter in the style %s, with explode %s',
  async (place, style, explode, ...expected) => {
    const parameters = [parameter('v', place, { style, explode })];
    const definition = tool({ parameters }, 'get', place === 'path' ? '/a/{v}' : '/a');
    const written = [];
    for (const v of [list, object]) {
      const { target, headers } = await driver.sent(definition, { v });
      written.push(headers.v ?? headers.cookie ?? target.slice('/v1/a/'.length));
    }
    expect(written).toEqual(expected);
  },
);

test("Swagger's collection formats, forms and body", async () => {
  const ids = (name, collectionFormat) => ({ name, in: 'query', type: 'array', collectionFormat });
  const field = { name: 'n', in: 'formData', type: 'array', required: true };
  const { read, form, save } = toolsOf({
    swagger: '2.0',
    paths: {
      '/a': {
        get: { operationId: 'read', parameters: [ids('a'), ids('b', 'multi'), ids('c', 'tsv')] },
        post: { operationId: 'form', parameters: [field] },
        put: { operationId: 'save', parameters: [{ name: 'x', in: 'body', schema: {} }] },
      },
    },
  });
  const got = await driver.sent(read, { a: [1, 2], b: [1, 2], c: [1, 2] });
  expect(got.target).toBe('/v1/a?a=1,2&b=1&b=2&c=1%092');
  expect(got.headers).not.toHaveProperty('content-type');
  expect(`${(await driver.sent(form, { body: { n: [1, 2] } })).body}`).toBe('n=1,2');
  expect(`${(await driver.sent(save, { body: [false] })).body}`).toBe('[false]');
});

test('long numbers keep their digits, there and back', async () => {
  const id = JSON.rawJSON('9007199254740993');
  const more = {
    parameters: [parameter('q', 'query')],
    requestBody: { content: { 'application/json': {} } },
  };
  driver.api.handler = ({ body }, response) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end(body);
  const { result } = await driver.call(tool(more, 'put', '/a/{id}'), { id, q: id, body: { id } });
  expect(driver.api.requests[0].target).toBe('/v1/a/9007199254740993?q=9007199254740993');
  expect(result.content[0].text).toBe('{"id":9007199254740993}');
  expect(JSON.stringify(result.structuredContent)).toBe('{"id":9007199254740993}');
});

test('forms nest in brackets, and files go as their bytes', async () => {
  const form = await driver.sent(taking('application/x-www-form-urlencoded', {}), {
    body: { items: [{ price: 'p 1' }], tags: ['a', 'b'] },
  });
  expect(decodeURIComponent(`${form.body}`)).toBe('items[0][price]=p 1&tags=a&tags=b');

  const bytes = Buffer.from([0, 255, 13, 10]);
  const base64 = bytes.toString('base64');
  const raw = taking('image/png', {});
  expect((await driver.sent(raw, { body: base64 })).body).toEqual(bytes);
  await expect(driver.sent(raw, { body: 'Hello, world!' })).rejects.toThrow('body must be base64');

  const schema = { properties: { file: { type: 'string', format: 'binary' } } };
  const { body, headers } = await driver.sent(taking('multipart/form-data', { schema }), {
    body: { file: { filename: 'a"\r\n.png', base64 }, note: 'é', meta: { a: 1 } },
  });
  const parts = await new Response(body, { headers }).formData();
  expect(Buffer.from(await parts.get('file').arrayBuffer())).toEqual(bytes);
  expect([parts.get('file').name, parts.get('note'), parts.get('meta')]).toEqual([
    'a"\r\n.png',
    'é',
    '{"a":1}',
  ]);
});

describe('arguments', () => {
  const parameters = [
    parameter('filter', 'query'),
    parameter('state', 'query'),
    parameter('X-Note', 'header'),
    parameter('theme', 'cookie'),
  ];
  const get = (operationId, more = []) => ({
    get: { operationId, parameters: [...parameters, ...more] },
  });
  const byPath = [parameter('a', 'path', { description: 'The ID or URL-encoded path' })];
  const below = ['keys', ...'abcdefghijk'].flatMap((word) => [
    [`/projects/{a}/${word}`, get(`project-${word}`, byPath)],
    [`/repos/{a}/${word}`, get(`repo-${word}`)],
  ]);
  const tools = toolsOf(
    openApi({
      ...Object.fromEntries(below),
      '/projects/{a}': get('project', byPath),
      '/users/search': get('search'),
      '/users/{a}': get('user'),
      '/users/{a}/keys': get('keys'),
      '/files/{a}/tree/{b}': get('tree', [parameter('b', 'path', { 'x-multi-segment': true })]),
      '/files/search/tree/{b}': get('found'),
      '/pulls/{a}': get('pull'),
      '/pulls/{a}.{b}': get('diff'),
    }),
  );
  /** As a server routes that decodes first, ignores case and tidies the path. */
  const routes = Object.entries({
    'project-keys': /^\/v1\/projects\/[^/]+\/keys$/,
    project: /^\/v1\/projects\/./s,
    search: /^\/v1\/users\/search$/,
    keys: /^\/v1\/users\/[^/]+\/keys$/,
    user: /^\/v1\/users\/./s,
    found: /^\/v1\/files\/search\/tree\/./s,
    tree: /^\/v1\/files\/.+\/tree\/./s,
    diff: /^\/v1\/pulls\/[^/]+\.[^/]+$/,
    pull: /^\/v1\/pulls\/./s,
  });
  function routeOf(path: string) {
    const segments = [];
    for (const segment of unescape(unescape(path)).toLowerCase().split(/[/\\]/)) {
      const name = segment.split(';')[0];
      if (name === '..') segments.pop();
      else if (segment && name !== '.') segments.push(segment);
    }
    return routes.find(([, pattern]) => pattern.test(`/${segments.join('/')}`))?.[0];
  }

  const pieces =
    `. .. / // \\ %2e %2E%2e %2f %252f %5c ..; ? # & = ; @ : search SEARCH keys x 7 é {a} $&
    http://evil.example key _method state`.split(/\s+/);
  const text = fc
    .array(fc.constantFrom(...pieces, '', ' ', '\t', '\0', '\ud800', '\r\nX-Evil: 1'), {
      maxLength: 3,
    })
    .map((some) => some.join(''));
  const value = fc.oneof(
    { weight: 4, arbitrary: text },
    fc.array(text, { maxLength: 2 }),
    fc.dictionary(text, text, { maxKeys: 2 }),
  );

  test('cannot move a request to another path, host or header', async () => {
    const { api } = driver;
    const headers = { authorization: 'Bearer own', cookie: 'session=own' };
    const endpoint = { url: `${api.url}?key=own`, headers };
    const outcomes = { result: 0, not_run: 0 };
    const others = fc.record(
      { filter: value, 'X-Note': value, theme: value },
      { requiredKeys: [] },
    );
    const property = fc.asyncProperty(
      fc.constantFrom('user', 'tree', 'pull', 'project'),
      fc.record({ a: value, b: value }),
      others,
      async (name, { a, b }, rest) => {
        api.requests.length = 0;
        const input = { a, ...(name === 'tree' && { b }), ...rest };
        const { type, error } = await driver.call(tools[name], input, { endpoint });
        outcomes[type]++;
        expect(api.requests).toHaveLength(type === 'result' ? 1 : 0);
        if (type !== 'result') return expect(error.code).toBe('invalid_request');

        const [{ target, headers: got }] = api.requests;
        const [path, query] = target.split(/\?(.*)/s);
        expect(routeOf(path)).toBe(name);
        const pairs = new URLSearchParams(query);
        expect([pairs.getAll('key'), pairs.has('state'), pairs.has('_method')]).toEqual([
          ['own'],
          false,
          false,
        ]);
        const { 'x-note': _note, cookie, ...fixed } = got;
        expect(cookie).toMatch(/^session=own(; theme=[^;]*)?$/);
        expect(fixed).toEqual({
          host: new URL(api.url).host,
          authorization: 'Bearer own',
          accept: '*/*',
          connection: 'keep-alive',
          'user-agent': 'Gangway',
        });
      },
    );
    await fc.assert(property, { seed: 16, numRuns: 1500 });
    expect(Math.min(outcomes.result, outcomes.not_run)).toBeGreaterThan(300);
  });

  test.each([
    ['user', { a: 'ann/keys' }, 'a request for /users/{a}/keys'],
    ['user', { a: 'search' }, 'a request for /users/search'],
    ['tree', { a: 'x', b: 'docs/../../y' }, '".."'],
    ['project', { a: 'team/Keys' }, 'another path, by its "/keys"'],
    ['project', { a: 'team%2Fapp' }, 'write "/" for "%2F"'],
    ['repo-keys', { a: 'team/app' }, 'must not hold a slash'],
    ['user', { a: '' }, 'a must not be empty'],
    ['user', {}, 'a is missing'],
    ['user', { a: 'ann', stat: 'open' }, 'stat is not known'],
  ])('%s refuses %j, and says why', async (name, input, reason) => {
    await expect(driver.sent(tools[name], input)).rejects.toThrow(reason);
  });

  test("may name a file in a folder, in the way that the document's parameter says", async () => {
    const { target } = await driver.sent(tools.tree, { a: 'team/app', b: 'docs/read me.md' });
    expect(target).toBe('/v1/files/team%2Fapp/tree/docs/read%20me.md');
    const project = await driver.sent(tools['project-keys'], { a: 'team/web/app' });
    expect(project.target).toBe('/v1/projects/team%2Fweb%2Fapp/keys');
  });
});

describe('replies', () => {
  const secret = 'sk-very/secret-value';
  const endpoint = { headers: { 'x-key': secret }, secrets: [secret] };
  function answered(status: number, headers: object, body?: string | Buffer, method = 'get') {
    driver.api.handler = (_request, response) => response.writeHead(status, headers).end(body);
    return driver.call(tool({}, method), {}, { endpoint });
  }
  const typed = (type: string) => ({ 'content-type': type });
  const texts = ({ result }) => result.content.map(({ text }) => text);

  test('an empty one is a success, and an error keeps its status and words', async () => {
    expect((await answered(204, {})).result).toEqual({
      content: [{ type: 'text', text: 'HTTP 204' }],
      isError: false,
    });
    const forbidden = await answered(403, typed('text/plain'), 'Archived');
    expect([forbidden.result.isError, ...texts(forbidden)]).toEqual([true, 'HTTP 403', 'Archived']);
    expect(texts(await answered(504, {}, '', 'post'))[0]).toContain('may have been made');
    const challenge = { 'www-authenticate': 'Bearer error="insufficient_scope", scope="a"' };
    expect(await answered(403, challenge)).toMatchObject({ type: 'refused', status: 403 });
    expect(await answered(401, {})).toMatchObject({ type: 'refused', status: 401 });
  });

  test('is text, a picture or a blob by its type, and shows only the headers for paging', async () => {
    const bytes = Buffer.from([0x89, 0, 0xff]);
    const first = async (type, body) => (await answered(200, typed(type), body)).result.content[0];
    expect(await first('image/png', bytes)).toMatchObject({ type: 'image', data: 'iQD/' });
    expect(await first('application/zip', bytes)).toMatchObject({ resource: { blob: 'iQD/' } });
    expect((await first('text/csv; charset=ISO-8859-1', Buffer.from([0xe9]))).text).toBe('é');
    expect((await first('application/json', '{"cut')).text).toBe('{"cut');
    const headers = {
      ...typed('application/json'),
      link: '</a?page=2>; rel="next"',
      'set-cookie': 's=1',
    };
    expect(texts(await answered(200, headers, '[\n  1\n]'))).toEqual([
      '[1]',
      'HTTP 200\nlink: </a?page=2>; rel="next"',
    ]);
  });

  test('a quoted credential is hidden', async () => {
    const headers = {
      ...typed('application/json'),
      link: `</a?key=${encodeURIComponent(secret)}>`,
    };
    const attempt = await answered(400, headers, '{"key": "\\u0073k-very\\/secret-value"}');
    expect(JSON.stringify(attempt)).not.toContain('secret-value');
    expect(attempt.result.structuredContent).toEqual({ key: '[hidden]' });
  });

  test('a redirect is followed only by a read, and only within the origin', async () => {
    const other = closing(await startRestApi());
    const away = await answered(302, { location: `${other.url}/file` });
    expect(texts(away)[0]).toContain(`location: ${other.url}/file`);
    expect((await answered(307, { location: '/v1/b' }, '', 'post')).result.isError).toBe(true);
    expect([other.requests.length, driver.api.requests.length]).toEqual([0, 2]);

    driver.api.handler = ({ target }, response) =>
      sendJson(response, target === '/v1/a' ? 301 : 200, { target }, { location: '/v1/b' });
    expect((await driver.call(tool())).result.structuredContent).toEqual({ target: '/v1/b' });
  });

  test('a write that gets none is unknown, and is sent once', async () => {
    const write = tool({}, 'post');
    driver.api.handler = (_request, response) => response.destroy();
    expect(await driver.call(write)).toMatchObject({ type: 'unknown' });
    expect(await answered(200, {}, Buffer.alloc(1_000_001), 'post')).toMatchObject({
      type: 'unknown',
    });
    const stop = new AbortController();
    driver.api.handler = () => stop.abort();
    expect(await driver.call(write, {}, { signal: stop.signal })).toEqual({
      type: 'cancelled',
      sent: true,
    });
    expect(driver.api.requests).toHaveLength(3);
    expect((await driver.call(write, {}, { timeoutMs: 50 })).error.message).toContain('(timeout)');
  });
});

test("a document's request carries the connector's headers only to the connector's origin", async () => {
  const other = closing(await startRestApi('elsewhere'));
  const { api, http } = driver;
  api.handler = (_request, response) =>
    response.writeHead(302, { location: other.documentUrl }).end();
  const own = { url: api.url, headers: { 'x-key': 'own' } };
  const bytes = await fetchDocument({
    http,
    address: `${api.url}/spec`,
    api: own,
    timeoutMs: 30_000,
  });
  expect(`${bytes}`).toBe('elsewhere');
  expect(api.requests[0].headers['x-key']).toBe('own');
  expect(other.documentRequests[0].headers).not.toHaveProperty('x-key');
});
