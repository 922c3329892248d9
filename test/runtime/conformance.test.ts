import { execFile } from 'node:child_process';
import { globSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { listen, type LoopbackServer } from '../../examples/loopback.ts';
import { bearer, createProject, root } from '../harness/index.ts';
import { parse } from 'yaml';
import { library } from '../servers/library.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { askingInRounds, requests } from '../servers/rounds.ts';
import { logging } from './logging-tool.ts';
import { connector, fn, forward, mcpServer, offered } from './support.ts';

const suite = join(root, 'node_modules/@modelcontextprotocol/conformance');
const text = { type: 'text', text: 'Some text.' };
const image = {
  type: 'image',
  mimeType: 'image/png',
  data: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
};
const audio = {
  type: 'audio',
  mimeType: 'audio/wav',
  data: Buffer.from('RIFF\0\0\0\0WAVE').toString('base64'),
};
const resource = {
  type: 'resource',
  resource: { uri: 'test://one', mimeType: 'text/plain', text: 'A resource.' },
};

const giving = (name: string, ...content: object[]) => ({ name, handler: () => ({ content }) });
const field = { type: 'string' };
const options = ['option1', 'option2', 'option3'];
const titled = [1, 2, 3].map((n) => ({ const: `value${n}`, title: `Choice ${n}` }));
const questioning = (name: string, properties: object, keys = ['question']) => ({
  name,
  handler: async (_args, { ask }) => {
    const answers = [];
    for (const key of keys) {
      answers.push(
        await ask({ message: 'Well?', requestedSchema: { type: 'object', properties } }, key),
      );
    }
    return `state-ok ${JSON.stringify(answers)}`;
  },
});
const prompting = (name: string, key?: string) => ({
  name,
  handler: async (_args, { sample }) =>
    JSON.stringify(
      await sample({ messages: [{ role: 'user', content: text }], maxTokens: 100 }, key),
    ),
});
const rounds = {
  test_input_required_result_list_roots: [{ client_roots: requests.roots }],
  test_input_required_result_multiple_inputs: [
    { user_name: requests.form('Who?'), greeting: requests.prompt, client_roots: requests.roots },
  ],
};
const tools = [
  ...Object.keys(rounds).map((name) => ({ name })),
  questioning('test_elicitation', { username: field, email: field }),
  questioning('test_elicitation_sep1034_defaults', {
    name: { type: 'string', default: 'John Doe' },
    age: { type: 'integer', default: 30 },
    score: { type: 'number', default: 95.5 },
    status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
    verified: { type: 'boolean', default: true },
  }),
  questioning('test_elicitation_sep1330_enums', {
    untitledSingle: { type: 'string', enum: options },
    titledSingle: { type: 'string', oneOf: titled },
    legacyEnum: { type: 'string', enum: ['opt1', 'opt2', 'opt3'], enumNames: options },
    untitledMulti: { type: 'array', items: { type: 'string', enum: options } },
    titledMulti: { type: 'array', items: { anyOf: titled } },
  }),
  questioning('test_streaming_elicitation', { name: field }),
  questioning('test_input_required_result_elicitation', { name: field }, ['user_name']),
  questioning('test_input_required_result_request_state', { ok: { type: 'boolean' } }, ['confirm']),
  questioning('test_input_required_result_tampered_state', { ok: { type: 'boolean' } }),
  questioning('test_input_required_result_multi_round', { name: field, color: field }, [
    'step1',
    'step2',
  ]),
  prompting('test_input_required_result_sampling', 'capital_question'),
  prompting('test_input_required_result_capabilities'),
  prompting('test_sampling'),
  prompting('test_missing_capability'),
  giving('test_tool_with_logging', text),
  giving('test_logging_tool', text),
  giving('test_image_content', image),
  giving('test_audio_content', audio),
  giving('test_embedded_resource', resource),
  giving('test_multiple_content_types', text, image, resource),
  { name: 'test_error_handling', handler: () => ({ content: [text], isError: true }) },
  {
    name: 'test_tool_with_progress',
    handler: async (_args, { progress }) => {
      for (const step of [0, 50, 100]) await progress(step, 100);
      await new Promise((resolve) => setTimeout(resolve, 100));
      return 'Done.';
    },
  },
  {
    name: 'json_schema_2020_12_tool',
    inputSchema: {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      type: 'object',
      $defs: { address: { $anchor: 'addressDef', type: 'object' } },
      properties: { address: { $ref: '#/$defs/address' }, phone: { type: 'string' } },
      allOf: [{ anyOf: [{ required: ['address'] }, { required: ['phone'] }] }],
      if: { required: ['phone'] },
      then: { maxProperties: 1 },
      else: { required: ['address'] },
      additionalProperties: false,
    },
  },
  {
    name: 'with_header',
    inputSchema: {
      type: 'object',
      properties: { region: { type: 'string', 'x-mcp-header': 'Region' } },
    },
  },
].map((tool) => ({ description: 'A tool that the suite calls.', ...tool }));

const shelves = {
  resources: {
    'test://static-text': { text: 'Some text.' },
    'test://static-binary': { mimeType: 'image/png', blob: image.data },
    'test://template/123/data': { text: 'Data for 123.' },
    'test://watched-resource': { text: 'Watched.' },
  },
  templates: ['test://template/{id}/data'],
  prompts: {
    test_simple_prompt: { content: () => text },
    test_prompt_with_arguments: { content: (given) => ({ ...text, text: JSON.stringify(given) }) },
    test_prompt_with_embedded_resource: { content: () => resource },
    test_prompt_with_image: { content: () => image },
    test_input_required_result_prompt: { asks: 'user_context', content: () => text },
  },
};

/** Beside the scenarios that each revision requires. */
const extras = {
  '2025-11-25': ['json-schema-2020-12'],
  '2026-07-28': [
    'json-schema-2020-12',
    'http-header-validation',
    'http-custom-header-server-validation',
  ],
};

const reports = mkdtempSync(join(tmpdir(), 'gangway-conformance-'));
let server: TestMcpServer;
let relay: LoopbackServer;

beforeAll(async () => {
  const logs = ['Started', 'Working', 'Done'].map((data) => ({ level: 'info', data }));
  const loggers = ['test_tool_with_logging', 'test_logging_tool'].map((name) =>
    logging(name, logs),
  );
  const interceptors = [...loggers, library(shelves), askingInRounds(rounds)];
  const intercept = (...seen) => interceptors.some((one) => one(...seen));
  server = await startMcpServer({ tools, intercept });
  const project = await createProject({
    ...connector('suite', server.url, { sampling: true }),
    ...fn('app/test_simple_text', 'export default () => "Some text."'),
    ...mcpServer('suite', ['/lib/app/*', '/mcp/suite/*'], {
      resources: ['suite'],
      prompts: ['suite'],
      roots: ['suite'],
    }),
  });
  const user = await project.user('suite');
  await offered(user, '/mcp/suite/with-header');
  // The suite sends no token. The relay adds one, and puts the runtime's name where its own stood.
  relay = await listen((request, response) => {
    const { host, origin } = request.headers;
    forward(request, response, user.runtimeUrl, {
      ...bearer(user.token),
      ...(`http://${host}` === relay.origin && { host: new URL(user.runtimeUrl).host }),
      ...(origin === relay.origin && { origin: user.runtimeUrl }),
    });
  });
});
afterAll(async () => {
  await Promise.all([server.close(), relay.close()]);
  rmSync(reports, { recursive: true });
});

// One run for each revision, since the suite takes a second to start.
test.each(Object.entries(extras))(
  'the server scenarios that %s requires pass',
  async (revision, more) => {
    const required = parse(readFileSync(`${suite}/requirements/${revision}.yaml`, 'utf8')).server;
    const args = [
      ...[`${suite}/dist/index.js`, 'server', '--url', `${relay.origin}/mcp/suite`],
      ...['--suite', 'all', '--spec-version', revision],
      ...['--output-dir', join(reports, revision), '--timeout', '10000'],
    ];
    await promisify(execFile)(process.execPath, args).catch((error) => error);
    const failures = [...required, ...more].flatMap((scenario) => {
      const [file] = globSync(join(reports, revision, `server-${scenario}-2???-*/checks.json`));
      const checks = JSON.parse(readFileSync(file, 'utf8'));
      const failed = checks.filter(({ status }) => status === 'FAILURE');
      const passed = failed.length === 0 && checks.some(({ status }) => status === 'SUCCESS');
      return passed ? [] : [[scenario, failed.map(({ errorMessage }) => errorMessage)]];
    });
    expect(failures).toEqual([]);
  },
  120_000,
);
