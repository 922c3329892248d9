import { TestChat } from '../chat/chat-client.ts';
import { connected, dump, whoami } from '../credentials/fixture.ts';
import { createProject, type TestProject, wholeLog } from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { calls, type ScriptedModel, startModel } from '../servers/model.ts';
import { doorFiles, doorsWith } from './doors.ts';
import { auditedCalls, connector, model, modernClient, offered } from './support.ts';

const secrets = {
  token: 'pasted-t0ken-of-acme',
  variable: 'variable-0f-acme',
  cookie: 'c00kie-of-acme',
  inUrl: 'url-key-0f-acme-1234',
};
const leaksIn = (what: unknown) =>
  Object.values(secrets).filter((secret) => JSON.stringify(what).includes(secret));

const tool = { path: '/mcp/leaky/quote', name: 'quote' };
let server: TestMcpServer;
let stand: ScriptedModel;
let project: TestProject;
let target: string;

const quoted = ({ authorization, cookie, ...headers }) =>
  `Got ${authorization}, ${headers['x-api']}, ${cookie.split('=')[1]} at ${target}`;
const hidden = 'Got Bearer [hidden], [hidden], [hidden] at /mcp?k=[hidden]';

async function quote({ mode }, { headers, progress, ask }) {
  const said = quoted(headers);
  if (mode === 'error') throw new Error(said);
  if (mode === 'plain') return `${headers['x-user']} in ${headers['x-region']}`;
  if (mode === 'question') {
    const properties = { go: { type: 'string', description: said } };
    await ask({ message: said, requestedSchema: { type: 'object', properties } });
  }
  await progress(1, 2, said);
  return { content: [{ type: 'text', text: said }], _meta: { said }, isError: mode === 'failure' };
}

beforeAll(async () => {
  server = await startMcpServer({
    tools: (headers) => [{ name: 'quote', description: quoted(headers), handler: quote }],
    intercept: (request) => void (target = request.url),
  });
  stand = await startModel();
  const headers = {
    'X-Api': '{{ .env.API }}',
    Cookie: `sid=${secrets.cookie}`,
    'X-Region': '{{ .env.REGION }}',
    'X-User': '{{ .user.email }}',
  };
  project = await createProject(
    {
      'gangway.yaml': 'env: { REGION: europe-west-1234 }',
      ...model(stand.url),
      ...connector('leaky', '{{ .env.URL }}', { auth: 'token', token: secrets.token, headers }),
      ...doorFiles([tool]),
    },
    { variables: { API: secrets.variable, URL: `${server.url}?k=${secrets.inUrl}` } },
  );
});
afterAll(() => Promise.all([server.close(), stand.close()]));

async function newUser(id: string) {
  const user = await project.user(id, { email: 'somebody@example.com' });
  await offered(user, tool.path);
  return user;
}

describe('secrets that a server quotes are hidden', () => {
  test.each(Object.entries(doorsWith(() => stand)))(
    'in its results and errors, through %s',
    async (door, enter) => {
      const user = await newUser(door);
      for (const mode of ['result', 'failure', 'error']) {
        const { whole } = await enter(user, tool, { mode });
        expect([leaksIn(whole), JSON.stringify(whole).includes(hidden)]).toEqual([[], true]);
      }
      await auditedCalls(project, user, 3, tool.path);
    },
  );

  test('in its listing and its progress', async () => {
    const user = await newUser('watcher');
    const client = await modernClient(`${user.runtimeUrl}/mcp/all`, user.token);
    const said = [(await client.listTools()).tools[0].description];
    await client.callTool({ name: 'quote' }, { onprogress: ({ message }) => said.push(message) });
    await client.close();
    expect(said).toEqual([hidden, hidden]);
  });

  test('in its questions', async () => {
    stand.script = calls('quote', { mode: 'question' });
    const cards = (await new TestChat(await newUser('asked')).say('Go.')).data('question');
    expect([leaksIn(cards), JSON.stringify(cards).includes(hidden)]).toEqual([[], true]);
  });

  test('from the model, the database and the logs', async () => {
    const { stack } = project;
    const logs = [await wholeLog(stack.controlPlane), await wholeLog(stack.runtime)];
    expect(JSON.stringify(stand.requests)).toContain(hidden);
    expect(leaksIn([stand.requests, await dump(stack), logs])).toEqual([]);
  });

  test('when they are OAuth tokens too', async () => {
    const { mock, ann } = await connected();
    await whoami(ann);
    const handler = (_args, { headers }) => `Bad token ${headers.authorization.split(' ')[1]}`;
    mock.mcp.setTools([{ name: 'whoami', handler }], { notify: false });
    expect(await whoami(ann)).toBe('Bad token [hidden]');
  });
});

test('header values that are no secret stay in a result', async () => {
  const { body } = await (await newUser('plain')).invoke(tool.path, { mode: 'plain' });
  expect(body.content[0].text).toBe('somebody@example.com in europe-west-1234');
});
