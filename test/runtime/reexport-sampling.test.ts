import { CreateMessageRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { createProject, eventually, type TestProject, type TestUser } from '../harness/index.ts';
import { startEverything } from '../servers/everything.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { connector, fn, legacyClient, mcpServer, modernClient, offered } from './support.ts';

const eras = ['modern', 'legacy'] as const;
const said = (text: string) => ({ type: 'text', text });
const messages = (text: string) => [{ role: 'user', content: said(text) }];
const textOf = (result) => result.content[0].text;

let project: TestProject;
let ann: TestUser;
let ben: TestUser;
const servers: Record<string, TestMcpServer> = {};

const toolsOf = (slug: string) => [
  {
    name: `${slug}_think`,
    handler: async ({ text = 'Hello', ...more }, { sample }) => {
      const { content } = await sample({ messages: messages(text), maxTokens: 9, ...more });
      return `The model said ${content.text}`;
    },
  },
  {
    name: `${slug}_confirm`,
    handler: async (_args, { ask, sample }) => {
      await ask({ message: 'Sure?', requestedSchema: { type: 'object', properties: {} } });
      return JSON.stringify(await sample({ messages: messages('Hello'), maxTokens: 9 }));
    },
  },
  {
    name: `${slug}_twice`,
    handler: async (_args, { sample }) => {
      for (const text of ['One', 'Two']) await sample({ messages: messages(text), maxTokens: 9 });
      return 'Done.';
    },
  },
  { name: `${slug}_offer`, handler: (_args, { capabilities }) => `${'sampling' in capabilities}` },
];

beforeAll(async () => {
  let files = fn(
    'app/nested',
    `export default () => gangway.functions.execute('/mcp/legacy/legacy-think')`,
  );
  for (const era of eras) {
    for (const slug of [era, `closed${era}`]) {
      servers[slug] = await startMcpServer({ era, tools: toolsOf(slug) });
      files = {
        ...files,
        ...connector(slug, servers[slug].url, slug === era ? { sampling: true } : {}),
      };
    }
  }
  const paths = Object.keys(servers).map((slug) => `/mcp/${slug}/*`);
  project = await createProject({ ...files, ...mcpServer('team', [...paths, '/lib/app/*']) });
  [ann, ben] = [await project.user('ann'), await project.user('ben')];
  for (const slug of Object.keys(servers)) await offered(ann, `/mcp/${slug}/${slug}-think`);
});
afterAll(() => Promise.all(Object.values(servers).map((server) => server.close())));

/** Without `onPrompt`, the client does not declare sampling. */
const clients = {
  '1.x': async (user: TestUser, call, onPrompt?) => {
    const capabilities = onPrompt && { sampling: {} };
    const client = await legacyClient(`${user.runtimeUrl}/mcp/team`, user.token, { capabilities });
    if (onPrompt) client.setRequestHandler(CreateMessageRequestSchema, onPrompt);
    return client.callTool(call).finally(() => client.close());
  },
  '2.x': async (user: TestUser, call, onPrompt?) => {
    const capabilities = onPrompt && { sampling: {} };
    const client = await modernClient(`${user.runtimeUrl}/mcp/team`, user.token, { capabilities });
    if (onPrompt) client.setRequestHandler('sampling/createMessage', onPrompt);
    return client.callTool(call).finally(() => client.close());
  },
};

function modelSaying(text: string) {
  const prompts: object[] = [];
  const model = async ({ params }) => {
    prompts.push(params);
    return { role: 'assistant', model: 'test', content: said(text) };
  };
  return Object.assign(model, { prompts });
}

const samplingRecords = async (name: string) => {
  const { auditRecords } = await project.graphql(
    `query ($project: String!) { auditRecords(project: $project, filter: { type: sampling }) { nodes { actor door connector target outcome } } }`,
  );
  return auditRecords.nodes.filter(({ actor }) => actor === name);
};

describe.each(Object.entries(clients))('the official %s client', (_version, call) => {
  test.each(eras)('answers the prompts of a %s server, and only its own', async (era) => {
    const before = servers[era].executions.length;
    const converse = async (user: TestUser, text: string) => {
      const model = modelSaying(`hello, ${text}`);
      const args = { text, includeContext: 'allServers', metadata: { key: 'value' } };
      const result = await call(user, { name: `${era}_think`, arguments: args }, model);
      expect(textOf(result)).toBe(`The model said hello, ${text}`);
      expect(model.prompts).toEqual([{ messages: messages(text), maxTokens: 9 }]);
    };
    await Promise.all([converse(ann, 'Ann'), converse(ben, 'Ben')]);
    expect(servers[era].executions.slice(before).filter((one) => !one.continued)).toHaveLength(2);
  });

  test('answers for a call that a function makes', async () => {
    expect(textOf(await call(ann, { name: 'nested' }, modelSaying('inner')))).toBe(
      'The model said inner',
    );
  });

  test.each(eras)('is offered to a %s server only if it and the connector agree', async (era) => {
    const offers = async (slug: string, model?) =>
      textOf(await call(ann, { name: `${slug}_offer` }, model));
    expect(await offers(era, modelSaying(''))).toBe('true');
    expect(await offers(era)).toBe('false');
    expect(await offers(`closed${era}`, modelSaying(''))).toBe('false');
  });

  test.each(eras)(
    'is not prompted by a %s server whose connector does not allow it',
    async (era) => {
      const model = modelSaying('secret');
      expect((await call(ann, { name: `closed${era}_think` }, model)).isError).toBe(true);
      expect(model.prompts).toEqual([]);
    },
  );

  test('is not heard past 256 KiB, and is not asked again', async () => {
    const model = modelSaying('x'.repeat(300_000));
    expect((await call(ann, { name: 'modern_think' }, model)).isError).toBe(true);
    expect(model.prompts).toHaveLength(1);
  });

  test.each([
    ['tools', { tools: [{ name: 'send_mail', inputSchema: { type: 'object' } }] }],
    ['too much text', { systemPrompt: 'x'.repeat(300_000) }],
    [
      'a link',
      {
        messages: [
          { role: 'user', content: { type: 'resource_link', uri: 'file:///a', name: 'a' } },
        ],
      },
    ],
    [
      'a tool result',
      {
        messages: [{ role: 'user', content: { type: 'tool_result', toolUseId: 'a', content: [] } }],
      },
    ],
    ['no messages', { messages: [] }],
  ])('is not given a prompt with %s', async (_case, args) => {
    const model = modelSaying('secret');
    for (const era of eras) {
      expect((await call(ann, { name: `${era}_think`, arguments: args }, model)).isError).toBe(
        true,
      );
    }
    expect(model.prompts).toEqual([]);
  });
});

test.each(eras)('a prompt of a %s server is audited, answered or not', async (era) => {
  const user = await project.user(`audited-${era}`);
  const call = { name: `${era}_think` };
  await clients['1.x'](user, call, modelSaying('yes'));
  const refused = await clients['1.x'](user, call, () => Promise.reject(new Error('No.')));
  expect(refused.isError).toBe(true);
  const record = { door: 'reexport', connector: era, target: `/mcp/${era}/${era}-think` };
  await eventually(async () =>
    expect(await samplingRecords(`audited-${era}`)).toMatchObject([
      { ...record, outcome: 'declined' },
      { ...record, outcome: 'ok' },
    ]),
  );
});

test('a caller with no model to offer is told what the tool needs', async () => {
  await expect(clients['2.x'](ann, { name: 'modern_think' })).rejects.toMatchObject({
    code: -32021,
    data: { requiredCapabilities: { sampling: {} } },
  });
  expect(textOf(await clients['1.x'](ann, { name: 'modern_think' }))).toContain('offers sampling');
  expect((await ann.invoke('/mcp/closedmodern/closedmodern-think')).body.error).toEqual({
    code: 'config_error',
    message: expect.stringContaining('"sampling: true"'),
  });
});

test('a client is told so after it has answered a form, too', async () => {
  const capabilities = { elicitation: {} };
  const client = await modernClient(`${ann.runtimeUrl}/mcp/team`, ann.token, { capabilities });
  client.setRequestHandler('elicitation/create', async () => ({ action: 'accept', content: {} }));
  const result = await client.callTool({ name: 'modern_confirm' }).finally(() => client.close());
  expect(textOf(result)).toContain('offers sampling');
});

test('a call that is open prompts no more once sampling is turned off', async () => {
  const files = (keys: object) => ({
    ...connector('legacy', servers.legacy.url, keys),
    ...mcpServer('team', ['/mcp/legacy/*']),
  });
  const own = await createProject(files({ sampling: true }));
  const user = await own.user('ann');
  await offered(user, '/mcp/legacy/legacy-twice');
  const model = modelSaying('yes');
  const result = await clients['1.x'](user, { name: 'legacy_twice' }, async (request) => {
    await own.deploy(files({ display_name: 'Off' }));
    await eventually(async () => expect((await user.tools()).servers[0].displayName).toBe('Off'));
    return model(request);
  });
  expect([result.isError, model.prompts.length]).toEqual([true, 1]);
});

test("the reference server's sampling tool appears once it is allowed, and works", async () => {
  const server = await startEverything();
  try {
    const files = (keys = {}) => ({
      ...connector('all', server.url, keys),
      ...mcpServer('team', ['/mcp/all/*']),
    });
    const own = await createProject(files());
    const user = await own.user('ann');
    await offered(user, '/mcp/all/echo');
    const call = { name: 'trigger-sampling-request', arguments: { prompt: 'Hi' } };
    await expect(clients['2.x'](user, call, modelSaying(''))).rejects.toThrow('Unknown tool');
    await own.deploy(files({ sampling: true }));
    await offered(user, '/mcp/all/trigger-sampling-request');
    expect(textOf(await clients['2.x'](user, call, modelSaying('forty-two')))).toContain(
      'forty-two',
    );
  } finally {
    await server.close();
  }
});
