import { stringify } from 'yaml';
import { outlineApi } from '#drivers/openapi';
import { defaultLimits } from '#server/settings';
import { openApi } from '../servers/rest-api.ts';
import { described, parameter, toolsOf } from './driving.ts';

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object) => ({ required: true, content: { 'application/json': { schema } } });

function bodySchema(schema: object, schemas: object = {}) {
  const paths = { '/a': { post: { operationId: 'a', requestBody: json(schema) } } };
  return toolsOf(openApi(paths, { components: { schemas } })).a.inputSchema.properties.body;
}

describe('a document as people save it', () => {
  const size = parameter('size', 'query', { schema: { type: 'integer', maximum: 50 } });
  const clean = openApi({ '/cafés': { get: { summary: 'Größe // 1,]', parameters: [size] } } });
  const indented = JSON.stringify(clean, null, '\t');

  test.each([
    ['YAML', stringify(clean)],
    ['YAML with a header and CRLF', `# Ours\n---\n${stringify(clean)}`.replaceAll('\n', '\r\n')],
    ['a place in capitals', indented.replace('"query"', '"Query"')],
    ['a number in quotes', indented.replace('"maximum": 50', '"maximum": "50"')],
    ['a byte order mark', `\ufeff${indented}`],
    ['UTF-16', Buffer.from(`\ufeff${indented}`, 'utf16le')],
    ['comments and final commas', `// Ours\n${indented.replace(/\n(\t*[}\]])/g, ', /* x */\n$1')}`],
  ])("%s gives the clean file's tools", (_name, text) => {
    expect(described(text)).toEqual(described(clean));
  });

  test('anchors, merges and long numbers of YAML are kept', () => {
    const { a } = toolsOf(`openapi: 3.1
x-id: &id { type: integer, maximum: 9223372036854775807 }
paths:
  /a:
    get:
      operationId: a
      parameters: [{ name: id, in: query, schema: { <<: *id, default: 2026-01-01 } }]`);
    expect(JSON.stringify(a.inputSchema.properties.id)).toBe(
      '{"type":"integer","maximum":9223372036854775807,"default":"2026-01-01"}',
    );
  });

  const many = Object.fromEntries(Array.from({ length: 5001 }, (_, n) => [`/${n}`, { get: {} }]));
  test.each([
    ['{\n  "openapi": "3.0.0"\n  "paths": {}\n}', /line 3, column 3.*comma expected/],
    ['{\n  "openapi": "3.0.0", "paths": {', /line 2.*close brace expected/],
    ['openapi: 3.0.0\npaths:\n  /a:\n get: {}', /line 4/],
    [Buffer.from('openapi: 3.0.0\ninfo: caf\xe9', 'latin1'), /line 2, column 10.*UTF-8/],
    ['<!doctype html><title>Swagger UI</title>', /web page/],
    [' ', /empty/],
    ['name: x', /no "openapi" or "swagger" key/],
    ['swagger: 1.2', /version is 1.2/],
    ['openapi: 3.1.0\nwebhooks: {}', /no operations/],
    [openApi(many), /more than 5000 operations/],
    [Buffer.alloc(32 * 1024 * 1024 + 1), /over 32 MiB/],
  ])('a bad one gets an error that says where or why (%#)', (text, message) => {
    expect(() => described(text)).toThrow(message);
  });

  test('aliases that multiply cost one operation, and no memory', () => {
    const levels = Array.from(
      { length: 12 },
      (_, n) => `x-${n + 1}: &n${n + 1} [${`*n${n},`.repeat(9)}]`,
    );
    const { tools, notes } = described(`openapi: 3.0.0\nx-0: &n0 lol\n${levels.join('\n')}
paths:
  /a: { get: { parameters: [{ name: q, in: query, schema: { enum: *n12 } }] } }
  /b: { get: {} }`).listing;
    expect(tools.map(({ name }) => name)).toEqual(['get_b']);
    expect(notes).toMatchObject([{ tool: 'get_a', reason: expect.stringContaining('too large') }]);
  });
});

describe('operations', () => {
  test('missing and clashing ids give names that no order changes', () => {
    const paths = [
      ['/pets/{id}', { get: {}, put: { operationId: 'pets/save' } }],
      ['/owners', { put: { operationId: 'pets_Save' }, post: { operationId: 'owners/add' } }],
    ];
    const named = (entries) =>
      described(openApi(Object.fromEntries(entries)))
        .listing.tools.map(({ name, request }) => `${name} ${request.path}`)
        .sort();
    expect(named(paths)).toEqual([
      'get_pets_id /pets/{id}',
      'owners/add /owners',
      expect.stringMatching(/^pets\/save_\w{6} \/pets/),
      expect.stringMatching(/^pets_Save_\w{6} \/owners/),
    ]);
    expect(named(paths.toReversed())).toEqual(named(paths));
  });

  test('are selected by glob or tag, and an entry that selects nothing is named', () => {
    const document = openApi({
      '/a': { get: { operationId: 'issueList' }, delete: { operationId: 'issueDelete' } },
      '/b': { head: { operationId: 'me', tags: ['Users'] }, post: { operationId: 'other' } },
    });
    const { tools, notes } = described(document, {
      operations: ['issue*', 'users', 'typo'],
    }).listing;
    expect(tools.map(({ name, annotations }) => [name, annotations])).toMatchObject([
      ['issueList', { readOnlyHint: true, destructiveHint: false }],
      ['issueDelete', { readOnlyHint: false, destructiveHint: true }],
      ['me', { readOnlyHint: true }],
    ]);
    expect(notes).toMatchObject([{ tool: 'typo' }]);
  });

  test('one that cannot be served is set aside with its reason, and the others stay', () => {
    const post = (operationId, more) => ({ post: { operationId, ...more } });
    const paths = {
      '/file': post('file', { requestBody: json({ $ref: 'file:///etc/passwd' }) }),
      '/lost': post('lost', { parameters: [{ $ref: '#/components/parameters/gone' }] }),
      '/mixed': post('mixed', { requestBody: { content: { 'multipart/related': {} } } }),
      '/up': post('up', { servers: [{ url: 'https://uploads.shop.example' }] }),
      '/../admin': post('out'),
      '@evil.example/x': post('away'),
      '/beta': post('beta', {
        servers: [{ url: '/v1/{v}', variables: { v: { default: 'next' } } }],
      }),
    };
    const { tools, notes } = described(openApi(paths)).listing;
    expect(tools).toMatchObject([{ name: 'beta', request: { path: '/next/beta' } }]);
    expect(Object.fromEntries(notes.map(({ tool, reason }) => [tool, reason]))).toEqual({
      file: expect.stringContaining('another file'),
      lost: expect.stringContaining('#/components/parameters/gone, which the document lacks'),
      mixed: expect.stringContaining('multipart/related'),
      up: expect.stringContaining('served at https://uploads.shop.example'),
      out: expect.stringContaining('Its path'),
      away: expect.stringContaining('Its path'),
    });
    expect(toolsOf(openApi(paths), { url: 'https://uploads.shop.example' })).toHaveProperty('up');
  });

  test("referenced and shared parameters are merged, and a credential's are left out", () => {
    const components = {
      parameters: { page: parameter('page', 'query', { description: 'Of the path' }) },
      requestBodies: { list: json({ type: 'array' }) },
      securitySchemes: { key: { type: 'apiKey', in: 'query', name: 'key' } },
    };
    const item = {
      parameters: [{ $ref: '#/components/parameters/page' }, parameter('size', 'query')],
      post: {
        operationId: 'a',
        requestBody: { $ref: '#/components/requestBodies/list' },
        parameters: [
          parameter('size', 'query', { required: true }),
          ...['key', 'id', 'body', 'DateCreated<', 'DateCreated>'].map((name) =>
            parameter(name, 'query'),
          ),
          ...['Authorization', 'Host', 'X-Tenant'].map((name) => parameter(name, 'header')),
        ],
      },
    };
    const { a } = toolsOf(openApi({ '/a/{id}': item }, { components }), { headers: ['x-tenant'] });
    expect(Object.keys(a.inputSchema.properties).join(' ')).toBe(
      'id_path page size id_query body_query DateCreated_lt DateCreated_gt body',
    );
    expect(a.inputSchema).toMatchObject({
      required: ['id_path', 'size', 'body'],
      properties: { page: { description: 'Of the path' }, body: { type: 'array' } },
    });
  });
});

describe('schemas', () => {
  test('one that holds itself is cut there, and one that is used twice is not', () => {
    const place = { type: 'object', properties: { city: { type: 'string' } } };
    const node = {
      type: 'object',
      properties: { from: ref('Place'), to: ref('Place'), next: ref('Node') },
    };
    expect(bodySchema(ref('Node'), { Node: node, Place: place })).toEqual({
      type: 'object',
      properties: { from: place, to: place, next: { type: 'object' } },
    });
  });

  test('a web of references loses depth until it fits what clients take', () => {
    const names = Array.from({ length: 30 }, (_, n) => `S${n}`);
    const properties = Object.fromEntries(names.map((name) => [name, ref(name)]));
    const schemas = Object.fromEntries(names.map((name) => [name, { type: 'object', properties }]));
    const schema = bodySchema(ref('S0'), schemas);
    expect(Object.keys(schema.properties)).toEqual(names);
    expect(JSON.stringify(schema).length).toBeLessThan(16_384);
  });

  test('read-only fields go, and the flags of OpenAPI 3.0 become JSON Schema', () => {
    const properties = {
      id: ref('Id'),
      state: { type: 'string', enum: ['open'], nullable: true, example: 'open' },
      price: { type: 'number', minimum: 0, exclusiveMinimum: true },
    };
    const schemas = { Id: { type: 'integer', readOnly: true }, Item: { properties } };
    expect(bodySchema({ allOf: [ref('Item'), { required: ['id', 'price'] }] }, schemas)).toEqual({
      allOf: [
        {
          properties: {
            state: { type: ['string', 'null'], enum: ['open', null] },
            price: { type: 'number', exclusiveMinimum: 0 },
          },
        },
        { required: ['price'] },
      ],
    });
  });
});

test("Swagger's host and OAuth flow are read, with only the scopes that the chosen operations need", () => {
  const needing = (operationId, scope) => ({ operationId, security: [{ login: [scope] }] });
  const login = {
    type: 'oauth2',
    flow: 'accessCode',
    authorizationUrl: 'https://id.example/authorize',
    tokenUrl: '/token',
    scopes: { read: '', admin: '' },
  };
  const document = {
    swagger: '2.0',
    host: 'shop.example',
    basePath: '/v1/',
    securityDefinitions: { login },
    paths: { '/a': { get: needing('read', 'read'), delete: needing('drop', 'admin') } },
  };
  expect(described(document, { operations: ['read'] }).oauth.consent).toEqual({
    authorizationEndpoint: 'https://id.example/authorize',
    tokenEndpoint: 'https://shop.example/token',
    scopes: ['read'],
  });
  expect(
    outlineApi(Buffer.from(JSON.stringify(document)), { limits: defaultLimits }),
  ).toMatchObject({
    format: 'Swagger 2.0',
    servers: ['https://shop.example/v1'],
    auth: 'oauth',
  });
});
