import { RuntimeClient } from '#client';
import {
  bearer,
  createProject,
  eventually,
  sendJson,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';
import { parseDigits, startEchoServer } from '../servers/echo.ts';
import { expectSame, forAnyArguments } from './any-json.ts';
import { answerCard, asking, connector, flow, fn, mcpServer, offered } from './support.ts';

let server: Awaited<ReturnType<typeof startEchoServer>>;
let project: TestProject;
let ann: TestUser;

const n = (digits: string) => JSON.rawJSON(digits);
const id = n('9007199254740993');
const neighbour = n('9007199254740992');
const echo = '/mcp/echo/echo';
const execute = 'gangway.functions.execute';
const main = (body: string) => `export default async (input, context) => {\n${body}\n}`;

async function send(method: string, path: string, body?: unknown, headers = {}, user = ann) {
  return parseDigits(await (await user.fetch(method, path, body, { headers })).text());
}

const invoke = (path: string, args: object, headers = {}, user = ann) =>
  send('POST', '/v1/invoke', { path, arguments: args }, headers, user);

const runFlow = (name: string, input: object) =>
  send('POST', `/v1/flows/${name}/runs?wait=30`, { input });

async function reexport(params: object) {
  const response = await ann.fetch(
    'POST',
    '/mcp/out',
    { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'echo', ...params } },
    { headers: { accept: 'application/json, text/event-stream' } },
  );
  const text = await response.text();
  return parseDigits(text.slice(text.indexOf('{'))).result;
}

async function graphql(query: string, variables: object = {}) {
  const response = await sendJson(
    'POST',
    `${project.stack.controlPlane.url}/graphql`,
    { query, variables: { project: project.slug, ...variables } },
    { headers: bearer(project.adminToken) },
  );
  const { data, errors } = parseDigits(await response.text());
  expect(errors).toBeUndefined();
  return data;
}

const idSchema = {
  type: 'object',
  properties: {
    id: { type: 'integer', maximum: n('9223372036854775807') },
    ids: { type: 'array', uniqueItems: true },
    one: { enum: [id] },
    preset: { type: 'integer', default: id, minimum: id },
  },
};

beforeAll(async () => {
  server = await startEchoServer(idSchema);
  const step = (tool: string, args: object) => ({ id: 'a', tool, arguments: args });
  const only = { access: true, include: [{ names: ['*'], arguments: { id } }] };
  project = await createProject({
    ...connector('echo', server.url),
    ...connector('asks', server.url, asking('*')),
    ...connector('only', server.url, { security: only }),
    ...mcpServer('out', ['/mcp/echo/*']),
    ...fn('relay', main(`return ${execute}('${echo}', input);`)),
    ...fn(
      'reread',
      main(`const { content } = await ${execute}('/mcp/echo/text', input);
        return JSON.parse(JSON.stringify(JSON.parse(content[0].text), (key, value) => value, 2));`),
    ),
    ...fn('checked', main('return input;'), { input_schema: idSchema }),
    ...fn(
      'computes',
      main('return { type: typeof input.id, next: input.id + 1n, text: `${input.part}` };'),
    ),
    ...fn('rounds', main(`return ${execute}('${echo}', { id: Number(input.id) });`)),
    ...flow(
      'relay',
      [
        step('/mcp/echo/text', { value: '{{ .input }}' }),
        { id: 'b', tool: echo, arguments: { value: '{{ .steps.a.value }}' } },
      ],
      { input_schema: { type: 'object' } },
    ),
    ...flow('written', [
      step(echo, { id, text: 'No. {{ .input.id }}', json: '{{ toJson .input }}' }),
      { ...step(echo, {}), id: 'same', if: '{{ .input.id }} = 9007199254740993' },
      { ...step(echo, {}), id: 'other', if: '{{ le .input.id 9007199254740992 }}' },
    ]),
    ...flow('own', [step('/mcp/asks/echo', { id: '{{ .user.account }}' })]),
    ...flow('waits', [step('/mcp/asks/echo', { id: '{{ .input.id }}' })]),
  });
  ann = await project.user('ann');
  for (const slug of ['echo', 'asks', 'only']) await offered(ann, `/mcp/${slug}/echo`);
});

afterAll(() => server.close());

describe('any JSON reaches the server and comes back unchanged', () => {
  let keys = 0;
  const doors = {
    invoke: async (args) => (await invoke(echo, args)).structuredContent,
    async 'invoke, sent again with its key'(args) {
      const headers = { 'idempotency-key': `key-${keys++}` };
      await invoke(echo, args, headers);
      return (await invoke(echo, args, headers)).structuredContent;
    },
    async 'the client library'(args) {
      const token = { access_token: ann.token, runtime_url: ann.runtimeUrl, expires_in: 600 };
      const client = new RuntimeClient({ getToken: async () => token });
      return (await client.invoke(echo, args)).structuredContent;
    },
    're-export': async (args) => (await reexport({ arguments: args })).structuredContent,
    're-export with progress': async (args) =>
      (await reexport({ arguments: args, _meta: { progressToken: 1 } })).structuredContent,
    'a function': async (args) => (await invoke('/lib/relay', args)).structuredContent,
    'a function that parses text': async (args) =>
      (await invoke('/lib/reread', args)).structuredContent,
    'a flow': async (args) => (await runFlow('relay', args)).output.value,
  };

  test.each(Object.keys(doors))('through %s', (door) =>
    forAnyArguments(25, async (args) => {
      server.received.length = 0;
      expectSame(await doors[door](args), args);
      expectSame(server.received, door === 'a flow' ? [{ value: args }, { value: args }] : [args]);
    }),
  );
});

test('two ids that round to one double are two requests under one idempotency key', async () => {
  const headers = { 'idempotency-key': 'ids' };
  await invoke(echo, { id }, headers);
  expect((await invoke(echo, { id: neighbour }, headers)).error.code).toBe('conflict');
});

test("a tool's schema is listed with its digits", async () => {
  const { tools } = await send('GET', '/v1/tools?agent=api');
  expectSame(tools.find(({ path }) => path === echo).inputSchema, idSchema);
});

test('an approval shows the digits, and does not cover the id next to it', async () => {
  const { error } = await invoke('/mcp/asks/echo', { id });
  expectSame((await send('GET', `/v1/cards/${error.cardId}`)).arguments, { id });
  await answerCard(ann, error.cardId);
  expect((await invoke('/mcp/asks/echo', { id: neighbour })).error.code).toBe('approval_required');
  expectSame((await invoke('/mcp/asks/echo', { id })).structuredContent, { id });
});

test('a rule tells an id from the one next to it, in a call and in explain', async () => {
  expectSame((await invoke('/mcp/only/echo', { id })).structuredContent, { id });
  expect((await invoke('/mcp/only/echo', { id: neighbour })).error).toBeDefined();
  const explain = (args: string) =>
    `explain(project: $project, user: { attributes: {} }, connector: "only", tool: "echo", arguments: ${args}) { decision }`;
  const query = `query ($project: String!, $args: JSON) {
    variable: ${explain('$args')}
    written: ${explain('{ id: 9007199254740993 }')}
    neighbour: ${explain('{ id: 9007199254740992 }')}
  }`;
  expect(await graphql(query, { args: { id } })).toEqual({
    variable: { decision: 'allow' },
    written: { decision: 'allow' },
    neighbour: { decision: 'deny' },
  });
});

describe('a flow', () => {
  test('keeps the digits in its file, templates and conditions', async () => {
    const { steps } = await runFlow('written', { id });
    expectSame(steps[0].output, {
      id,
      text: 'No. 9007199254740993',
      json: '{"id":9007199254740993}',
    });
    expect(steps.map(({ status }) => status)).toEqual(['done', 'done', 'skipped']);
  });

  test('keeps them over a pause, and shows them to an admin', async () => {
    const run = await runFlow('waits', { id });
    expectSame(run.cards[0].arguments, { id });
    await answerCard(ann, run.cards[0].id);
    const query = `query ($project: String!, $id: ID!) {
      flowRun(project: $project, id: $id) { input output }
    }`;
    await eventually(async () =>
      expectSame((await graphql(query, { id: run.id })).flowRun, { input: { id }, output: { id } }),
    );
  });
});

test("a host's attribute keeps its digits, in the token and in a run that outlives it", async () => {
  for (const account of [neighbour, id]) {
    const bob = await project.user('bob', { account });
    const run = await send('POST', '/v1/flows/own/runs?wait=30', {}, {}, bob);
    await answerCard(bob, run.cards[0].id);
    await eventually(async () => {
      const { output } = await send('GET', `/v1/flows/own/runs/${run.id}`, undefined, {}, bob);
      expectSame(output, { id: account });
    });
  }
});

describe('a function', () => {
  test('computes with a large integer as a BigInt, and prints a long fraction whole', async () => {
    const part = '0.12345678901234567890123';
    const { structuredContent } = await invoke('/lib/computes', { id, part: n(part) });
    expectSame(structuredContent, { type: 'bigint', next: n('9007199254740994'), text: part });
  });

  test('cannot call a tool with an id that it has rounded', async () => {
    server.received.length = 0;
    const { content } = await invoke('/lib/rounds', { id });
    expect(content[0].text).toContain('Write a large integer as a BigInt');
    expect(server.received).toEqual([]);
  });

  test('has its input checked, and its defaults filled in, by their digits', async () => {
    const fits = { id: n('9223372036854775807'), ids: [id, neighbour], one: id };
    expectSame((await invoke('/lib/checked', fits)).structuredContent, { ...fits, preset: id });
    const { error } = await invoke('/lib/checked', {
      id: n('9223372036854775808'),
      ids: [id, id],
      one: neighbour,
      preset: neighbour,
    });
    expect(error.message.match(/\w+ must \w+ \S+/g)).toEqual([
      'id must be <=',
      'ids must NOT have',
      'one must be equal',
      'preset must be >=',
    ]);
  });
});
