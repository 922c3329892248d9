import { TestChat } from '../chat/chat-client.ts';
import { connect, embedding } from '../credentials/connect.ts';
import { createProject, eventually, type TestProject, type TestUser } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { calls, startModel } from '../servers/model.ts';
import { startTracker } from '../servers/tracker.ts';
import {
  answerCard,
  asking,
  connector,
  flow,
  flowReaches,
  fn,
  mcpServer,
  model,
  modernClient,
  offered,
  runFlow,
} from './support.ts';

describe('a server that needs connecting', () => {
  let tracker: Awaited<ReturnType<typeof startTracker>>;
  let project: TestProject;
  const consent = (user: TestUser, account: string) =>
    connect(user, 'tracker', (url) => tracker.consent(url, account));

  beforeAll(async () => {
    tracker = await startTracker();
    project = await createProject({
      ...embedding,
      ...connector('tracker', tracker.url, { auth: 'oauth', display_name: 'Tracker' }),
      ...fn(
        'app/me',
        `export default async () => {
        await gangway.functions.execute('/lib/gangway/ai/remember', { text: String(Math.random()) });
        return gangway.functions.execute('/mcp/tracker/whoami');
      }`,
      ),
      ...flow('me', [{ id: 'me', tool: '/mcp/tracker/whoami' }]),
      ...mcpServer('team', ['/mcp/tracker/*']),
    });
  });
  afterAll(() => tracker.close());

  test('invoke names the connector, works the moment after consent, and stops on disconnect', async () => {
    const ann = await project.user('ann');
    const whoami = async () => (await ann.invoke('/mcp/tracker/whoami')).body;
    expect((await whoami()).error).toMatchObject({
      code: 'authorization_required',
      connector: 'tracker',
    });
    await consent(ann, 'ann@example.com');
    expect((await whoami()).content[0].text).toBe('ann@example.com');

    tracker.expireAccessTokens();
    const before = tracker.executions.length;
    expect((await whoami()).content[0].text).toBe('ann@example.com');
    expect(tracker.executions.length - before).toBe(1);

    expect((await ann.request('GET', '/v1/connections')).body.connections).toMatchObject([
      { slug: 'tracker', status: 'connected', connectable: true },
    ]);
    await ann.request('DELETE', '/v1/connections/tracker');
    expect((await whoami()).error.code).toBe('authorization_required');
  });

  test('the tool list is whole the moment after consent', async () => {
    const ben = await project.user('ben');
    expect((await ben.tools()).servers).toMatchObject([{ status: 'not_connected' }]);
    await consent(ben, 'ben@example.com');
    expect((await ben.tools()).tools.map((tool) => tool.name)).toContain('whoami');
  });

  test("a function's inner call surfaces the link, and earlier calls are not repeated", async () => {
    const cleo = await project.user('cleo');
    expect((await cleo.invoke('/lib/app/me')).body.error.code).toBe('authorization_required');
    await consent(cleo, 'cleo@example.com');
    expect((await cleo.invoke('/lib/app/me')).body.content[0].text).toBe('cleo@example.com');
    expect((await cleo.request('GET', '/v1/memories')).body.memories).toHaveLength(1);
  });

  test('a flow waits, and goes on by itself after consent', async () => {
    const dan = await project.user('dan');
    const run = await runFlow(dan, 'me');
    expect(run).toMatchObject({
      status: 'waiting',
      cards: [{ kind: 'connect', connector: 'tracker' }],
    });
    await consent(dan, 'dan@example.com');
    expect((await flowReaches(dan, run, 'done')).output).toBe('dan@example.com');
  });

  test('re-export asks to connect, and then uses the grant of each caller', async () => {
    for (const name of ['eve', 'fay']) {
      const user = await project.user(name);
      const client = await modernClient(`${user.runtimeUrl}/mcp/team`, user.token);
      expect((await client.listTools()).tools.map((tool) => tool.name)).toEqual([
        'connect_tracker',
      ]);
      for (const tool of ['connect_tracker', 'whoami']) {
        expect(await client.callTool({ name: tool })).toMatchObject({
          isError: true,
          content: [{ text: expect.stringContaining('Tracker is not connected') }],
        });
      }
      await consent(user, `${name}@example.com`);
      expect((await client.callTool({ name: 'whoami' })).content[0].text).toBe(
        `${name}@example.com`,
      );
      const names = (await client.listTools()).tools.map((tool) => tool.name);
      expect(names).not.toContain('connect_tracker');
      expect((await client.callTool({ name: 'connect_tracker' })).content).toMatchObject([
        { text: 'Connected to Tracker.' },
        { text: expect.stringContaining('reload') },
      ]);
      await client.close();
    }
  });
});

describe.each(['modern', 'legacy'] as const)("a %s server's question", (era) => {
  let server: Awaited<ReturnType<typeof startMcpServer>>;
  let stand: Awaited<ReturnType<typeof startModel>>;
  let ann: TestUser;
  const requestedSchema = {
    type: 'object',
    properties: { size: { type: 'string' } },
    required: ['size'],
  };

  beforeAll(async () => {
    const handler = async (_args, { ask }) => {
      const { action, content } = await ask({ message: 'Which size?', requestedSchema });
      return content?.size ?? action;
    };
    server = await startMcpServer({ era, tools: [{ name: 'order', handler }] });
    stand = await startModel(calls('order', {}));
    const project = await createProject({
      ...model(stand.url),
      ...connector('shop', server.url),
      ...connector('guarded', server.url, asking('order')),
      ...fn('app/buy', `export default () => gangway.functions.execute('/mcp/guarded/order')`),
      'agents/analyst.yaml': JSON.stringify({ type: 'agent', tools: ['/mcp/shop/*'] }),
      ...flow('order', [{ id: 'order', tool: '/mcp/shop/order' }]),
    });
    ann = await project.user('ann');
    await offered(ann, '/mcp/shop/order');
    await offered(ann, '/mcp/guarded/order');
  });
  beforeEach(() => void (server.executions.length = 0));
  afterAll(() => Promise.all([server.close(), stand.close()]));
  const beginnings = () => server.executions.filter(({ continued }) => !continued).length;

  test('is a card in a chat', async () => {
    const chat = new TestChat(ann);
    const said = chat.say('Order one.');
    const card = await eventually(() => {
      expect(chat.reply.data('question')).toMatchObject([{ question: { message: 'Which size?' } }]);
      return chat.reply.data('question')[0];
    });
    expect((await chat.answer(card, 'accept', {})).body.error.message).toMatch(/'size'/);
    await chat.answer(card, 'accept', { size: 'large' });
    const reply = (await said).status === 'waiting' ? await chat.resume() : chat.reply;
    expect(reply.text).toContain('large');
    expect(reply.data('question')).toMatchObject([{ state: 'accepted' }]);
    expect(beginnings()).toBe(1);
  });

  test('is a card of a flow run', async () => {
    const run = (await ann.request('POST', '/v1/flows/order/runs', {})).body;
    const [card] = await eventually(async () => {
      const { cards } = (await ann.request('GET', `/v1/flows/order/runs/${run.id}`)).body;
      expect(cards).toHaveLength(1);
      return cards;
    });
    await answerCard(ann, card.id, 'decline');
    expect((await flowReaches(ann, run, 'done')).output).toBe('decline');
    expect(beginnings()).toBe(1);
  });

  test('reaches an invoke with a key, and is cancelled for one without', async () => {
    const order = () =>
      ann.invoke('/mcp/shop/order', {}, { headers: { 'idempotency-key': 'order' } });
    await answerCard(ann, (await order()).body.error.cardId, 'accept', { size: 'small' });
    await eventually(async () => expect((await order()).body.content[0].text).toBe('small'));
    expect(beginnings()).toBe(1);
    expect((await ann.invoke('/mcp/shop/order')).body.content[0].text).toMatch(
      /cancel|elicitation/,
    );
  });

  test('is cancelled without a key in a function that had paused, too', async () => {
    const buy = async () =>
      (await ann.invoke('/lib/app/buy', {}, { signal: AbortSignal.timeout(30_000) })).body;
    await answerCard(ann, (await buy()).error.cardId);
    expect((await buy()).content[0].text).toMatch(/cancel|elicitation/);
  });
});
