import { execFile } from 'node:child_process';
import { globSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { listen, type LoopbackServer } from '../../examples/loopback.ts';
import { bearer, createProject, root } from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { logging } from './logging-tool.ts';
import { connector, fn, forward, mcpServer, offered } from './support.ts';

const suite = join(root, 'node_modules/@modelcontextprotocol/conformance/dist/index.js');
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
const tools = [
  questioning('test_elicitation', { username: field, email: field }),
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

const bothRevisions = [
  'tools-list',
  'tools-call-simple-text',
  'tools-call-image',
  'tools-call-audio',
  'tools-call-embedded-resource',
  'tools-call-mixed-content',
  'tools-call-error',
  'tools-call-with-progress',
  'json-schema-2020-12',
  'dns-rebinding-protection',
];
const scenarios = {
  '2025-11-25': [
    ...bothRevisions,
    'server-initialize',
    'ping',
    'logging-set-level',
    'tools-call-with-logging',
    'tools-call-elicitation',
    'tools-call-sampling',
  ],
  '2026-07-28': [
    ...bothRevisions,
    'http-header-validation',
    'http-custom-header-server-validation',
    'server-stateless',
    ...[
      'basic-elicitation',
      'basic-sampling',
      'request-state',
      'multi-round',
      'missing-input-response',
      'result-type',
      'unsupported-methods',
      'tampered-state',
      'capability-check',
      'ignore-extra-params',
      'validate-input',
    ].map((name) => `input-required-result-${name}`),
  ],
};

/** This scenario also checks prompts and resources, which re-export does not serve. */
const partly = {
  '2025-11-25': {},
  '2026-07-28': {
    caching: [
      'sep-2549-prompts-list-caching-hints',
      'sep-2549-resources-list-caching-hints',
      'sep-2549-resources-templates-list-caching-hints',
    ],
  },
};

const reports = mkdtempSync(join(tmpdir(), 'gangway-conformance-'));
let server: TestMcpServer;
let relay: LoopbackServer;

beforeAll(async () => {
  const logs = ['Started', 'Working', 'Done'].map((data) => ({ level: 'info', data }));
  const loggers = ['test_tool_with_logging', 'test_logging_tool'].map((name) =>
    logging(name, logs),
  );
  const intercept = (...seen) => loggers.some((logger) => logger(...seen));
  server = await startMcpServer({ tools, intercept });
  const project = await createProject({
    ...connector('suite', server.url, { sampling: true }),
    ...fn('app/test_simple_text', 'export default () => "Some text."'),
    ...mcpServer('suite', ['/lib/app/*', '/mcp/suite/*']),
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

// One run for each revision, since the suite takes a second to start. Scenarios about what
// re-export does not serve, such as prompts and resources, fail and are not looked at.
test.each(Object.entries(scenarios))(
  "the conformance suite's server scenarios about tools, headers and rebinding pass under %s",
  async (revision, wanted) => {
    const url = `${relay.origin}/mcp/suite`;
    const args = [
      suite,
      'server',
      '--url',
      url,
      '--suite',
      'all',
      '--spec-version',
      revision,
      '--output-dir',
      join(reports, revision),
      '--timeout',
      '10000',
    ];
    const { stdout } = await promisify(execFile)(process.execPath, args).catch((error) => error);
    const summary = stdout.slice(stdout.lastIndexOf('SUMMARY'));
    for (const scenario of wanted) {
      expect(summary).toMatch(new RegExp(` ${scenario}: [1-9]\\d* passed, 0 failed`));
    }
    for (const [scenario, unserved] of Object.entries(partly[revision])) {
      const [file] = globSync(join(reports, revision, `*${scenario}-*/checks.json`));
      const failed = JSON.parse(readFileSync(file, 'utf8')).filter(
        (check) => check.status === 'FAILURE',
      );
      expect(failed.map((check) => check.id)).toEqual(unserved);
    }
  },
  120_000,
);
