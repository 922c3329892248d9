import { TestChat } from '../chat/chat-client.ts';
import { eventually, oneSecond, succeeded } from '../harness/index.ts';
import { fn, model as modelFiles } from '../runtime/support.ts';
import { calls, startModel } from '../servers/model.ts';
import { startTracker } from '../servers/tracker.ts';
import { asRuntime } from '../store/as-runtime.ts';
import { connect, Popup } from './connect.ts';
import { as, connected, during, files, setUp, whoami } from './fixture.ts';

const accounts = '/v1/connections/app/accounts';
const keys = `auth: oauth
oauth_scopes: [openid, email, issues]
security: { access: true, ask: [{ if: true, names: [create_issue] }] }`;
const [ada, ben] = ['ada@example.com', 'ben@example.com'];

const ticket = async (user, path = accounts) =>
  new Popup(succeeded(await user.request('POST', path)));
const add = async (user, login) => (await ticket(user)).complete(login);
const change = (user, account, body) => user.request('PATCH', `${accounts}/${account}`, body);
const listed = async (user) => succeeded(await user.request('GET', '/v1/connections/app')).accounts;
const invoke = (user, account, tool = 'whoami', args = {}, options = {}) =>
  user.request(
    'POST',
    '/v1/invoke',
    { path: `/mcp/app/${tool}`, arguments: args, account },
    options,
  );
const actingAs = async (user, account) => succeeded(await invoke(user, account)).content[0].text;
const created = (tracker) =>
  tracker.executions.filter(({ name }) => name === 'create_issue').map(({ account }) => account);

/** Ann has Ada's account as `work`, and Ben's as `home` unless she is to have only one. */
async function atTracker({ script = calls('whoami'), one = false, more = {} } = {}) {
  const [tracker, model] = await Promise.all([during(startTracker()), during(startModel(script))]);
  const { project, ann } = await setUp(tracker, keys);
  await project.deploy({ ...files(tracker.url, keys), ...modelFiles(model.url), ...more });
  await connect(ann, 'app', as(tracker, ada));
  succeeded(await change(ann, ada, { name: 'work' }));
  const addHome = async () => {
    await add(ann, as(tracker, ben));
    succeeded(await change(ann, ben, { name: 'home' }));
  };
  if (!one) await addHome();
  await whoami(ann);
  return { tracker, model, project, ann, addHome };
}

test('a person adds, names, chooses and disconnects accounts, and nobody else can name them', async () => {
  const { tracker, project, ann } = await atTracker();
  const [work, home] = await listed(ann);
  expect([work, home]).toMatchObject([
    { name: 'work', account: ada, default: true },
    { name: 'home', account: ben, default: false },
  ]);
  expect(succeeded(await invoke(ann, undefined))).toMatchObject({ account: 'work' });
  expect([await actingAs(ann, 'HOME'), await actingAs(ann, work.id)]).toEqual([ben, ada]);
  expect((await change(ann, 'home', { name: ' Work' })).status).toBe(409);
  expect((await change(ann, 'home', { name: 'a\nb' })).status).toBe(400);

  const other = await project.user('other');
  await connect(other, 'app', as(tracker, 'cleo@contractor.example'));
  await whoami(other);
  expect((await invoke(other, home.id)).status).toBe(400);
  for (const method of ['POST', 'DELETE'])
    expect((await other.request(method, `${accounts}/${home.id}`)).status).toBe(404);
  const theirs = { connector: 'app', accountId: home.id };
  expect(await asRuntime(project).call('leases.connector', theirs, other)).not.toHaveProperty(
    'lease',
  );
  await expect(asRuntime(project).call('catalog.tools', theirs, other)).rejects.toThrow(
    /no account/,
  );

  succeeded(await change(ann, 'home', { default: true }));
  expect(await actingAs(ann, undefined)).toBe(ben);
  expect(succeeded(await ann.request('DELETE', `${accounts}/home`)).revocation).toBe('revoked');
  const sent = tracker.executions.length;
  for (const reply of [
    await invoke(ann, 'home'),
    await ann.invoke('/mcp/app/whoami', { gangway_account: 'home' }),
  ])
    expect(reply.body.error.message).toMatch(/no account "home" at .*one of these: "work"/);
  expect(tracker.executions).toHaveLength(sent);
  expect(succeeded(await invoke(ann, undefined))).not.toHaveProperty('account');
});

test('the same account is not added twice, and connecting one again leaves the others alone', async () => {
  const { tracker, ann } = await atTracker();
  const before = await listed(ann);
  await expect(add(ann, as(tracker, ben))).rejects.toThrow(/home.* is connected already/);
  const wrong = await ticket(ann, `${accounts}/work`);
  await expect(wrong.complete(as(tracker, ben))).rejects.toThrow(/connected already/);
  expect((await ann.request('POST', '/v1/connections/app')).status).toBe(400);
  expect(await listed(ann)).toEqual(before);

  tracker.revokeGrants(ben);
  expect((await invoke(ann, 'home')).body.error).toMatchObject({
    code: 'authorization_required',
    accountId: before[1].id,
  });
  expect(await actingAs(ann, 'work')).toBe(ada);
  await add(ann, as(tracker, ben));
  expect(await listed(ann)).toMatchObject([
    before[0],
    { id: before[1].id, name: 'home', state: 'connected' },
  ]);
  expect(await actingAs(ann, 'home')).toBe(ben);

  succeeded(await ann.request('DELETE', '/v1/connections/app'));
  expect(await listed(ann)).toBeUndefined();
});

test('accounts that cannot be told apart get numbers, up to ten, also when two are added at once', async () => {
  const { mock, ann } = await connected();
  for (let count = 1; count < 9; count++) await add(ann, as(mock, 'ann'));
  const popups = [await ticket(ann), await ticket(ann)];
  const ends = await Promise.allSettled(popups.map((popup) => popup.complete(as(mock, 'ann'))));
  expect(ends.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  const names = (await listed(ann)).map(({ name }) => name);
  expect(names).toEqual(['ann', ...[2, 3, 4, 5, 6, 7, 8, 9, 10].map((n) => `ann ${n}`)]);
  expect((await ann.request('POST', accounts)).body.error.message).toMatch(/10 accounts/);
});

test('a write runs as the account that its card showed, whatever has become the default', async () => {
  const script = calls('create_issue', { title: 'One' });
  const { tracker, ann, addHome } = await atTracker({ script, one: true });
  const chat = new TestChat(ann);
  const [card] = (await chat.say('Create it')).data('approval');
  expect(card.account).toBe(ada);
  const write = (options) => invoke(ann, undefined, 'create-issue', { title: 'Two' }, options);
  const keyed = { headers: { 'idempotency-key': 'two' } };
  const { cardId } = (await write(keyed)).body.error;

  await addHome();
  succeeded(await change(ann, 'home', { default: true }));
  await chat.answer(card, 'accept');
  await chat.resume();
  succeeded(await ann.request('POST', `/v1/cards/${cardId}`, { action: 'accept' }));
  const asDefault = (await write({})).body.error;
  expect(succeeded(await ann.request('GET', `/v1/cards/${asDefault.cardId}`)).account).toBe(
    `home (${ben})`,
  );
  expect(succeeded(await write(keyed)).account).toBe('work');
  expect(created(tracker)).toEqual([ada, ada]);
  expect(chat.reply.data('call')).toMatchObject([{ account: 'work', state: 'done' }]);
});

test('an approved write does not run after a Connect card was answered as someone else', async () => {
  const { tracker, ann } = await atTracker({
    script: calls('create_issue', { title: 'One' }),
    one: true,
  });
  const chat = new TestChat(ann);
  const [card] = (await chat.say('Create it')).data('approval');
  tracker.revokeGrants(ada);
  await chat.answer(card, 'accept');
  expect((await chat.resume()).data('connect')).toMatchObject([{ state: 'pending' }]);
  await connect(ann, 'app', as(tracker, ben));
  expect((await chat.resume()).text).toMatch(/approved for "ada@example.com"/);
  expect(created(tracker)).toEqual([]);
});

test('the model names an account, an allowance holds for one, and a new default only adds a note', async () => {
  const { tracker, model, ann, addHome } = await atTracker({ one: true });
  const chat = new TestChat(ann);
  await chat.say('Who?');
  expect(JSON.stringify(model.requests.at(-1).body)).not.toMatch(/gangway_account|work\b/);

  await addHome();
  await whoami(ann);
  model.script = calls('create_issue', { title: 'One', gangway_account: 'home' });
  const [card] = (await chat.say('Create it at home')).data('approval');
  expect(card).toMatchObject({ account: `home (${ben})` });
  expect(card.arguments).toEqual({ title: 'One' });
  succeeded(
    await ann.request('POST', `/v1/cards/${card.id}`, { action: 'accept', remember: 'always' }),
  );
  await chat.resume();
  expect(model.requests.at(-1).body.messages.at(-1).content).toContain(
    'acted as the account "home"',
  );
  expect((await chat.say('Again')).data('approval')).toEqual([]);
  const { allowances } = succeeded(await ann.request('GET', '/v1/allowances'));
  expect(new Set(allowances.map(({ account }) => account))).toEqual(new Set(['home']));

  const before = model.requests.at(-1).body;
  succeeded(await change(ann, 'home', { default: true }));
  model.script = calls('create_issue', { title: 'One', gangway_account: 'work' });
  expect((await chat.say('And at work')).data('approval')).toMatchObject([
    { account: `work (${ada})` },
  ]);
  const after = model.requests.at(-1).body;
  expect(after.tools).toEqual(before.tools);
  expect(after.messages.slice(0, before.messages.length)).toEqual(before.messages);
  expect(JSON.stringify(after.messages.at(-1))).toMatch(/named \[\W+home\W+work/);
  expect(tracker.executions.slice(-2)).toMatchObject([{ account: ben }, { account: ben }]);
  expect(tracker.executions.at(-1).arguments).toEqual({ title: 'One' });
});

test('a function, a flow and an MCP client name an account too', async () => {
  const more = {
    ...fn('who', `export default (input) => gangway.functions.execute('/mcp/app/whoami', input)`),
    'flows/who.yaml': `type: flow
steps: [{ id: who, tool: /mcp/app/whoami, arguments: { gangway_account: "{{ .input.as }}" } }]`,
    'mcp_servers/all.yaml': 'type: mcp_server\ntools: [/mcp/app/*]',
  };
  const { project } = await atTracker({ more });
  const ann = await project.user('ann', { email: 'ann@example.com' });
  const home = { gangway_account: 'home' };
  await oneSecond();
  expect(JSON.stringify(succeeded(await ann.invoke('/lib/who', home)))).toContain(ben);
  const run = await ann.request('POST', '/v1/flows/who/runs?wait=30', { input: { as: 'home' } });
  expect(succeeded(run).output).toBe(ben);
  const message = {
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'whoami', arguments: home },
  };
  expect(succeeded(await ann.request('POST', '/mcp/all', message)).result).toMatchObject({
    content: [{ text: ben }],
    _meta: { 'gangway/account': 'home' },
  });
});

test("each account has its own tools, and a tool's own argument of that name stays its own", async () => {
  const { mock, ann } = await connected();
  await whoami(ann);
  const inputSchema = { type: 'object', properties: { gangway_account: { type: 'string' } } };
  const handler = (args, { headers }) =>
    JSON.stringify([args, mock.accessTokens.get(headers.authorization.slice(7)).account]);
  mock.mcp.setTools([{ name: 'relay', inputSchema, handler }]);
  await add(ann, as(mock, 'paid'));
  await listed(ann);
  await eventually(async () => {
    const { tools } = await ann.tools('api');
    const { properties } = tools.find(({ name }) => name === 'relay').inputSchema;
    expect(Object.keys(properties)).toEqual(['gangway_account', 'gangway_account_']);
  });
  const args = { gangway_account: 'theirs', gangway_account_: 'paid' };
  const { content } = succeeded(await ann.invoke('/mcp/app/relay', args));
  expect(JSON.parse(content[0].text)).toEqual([{ gangway_account: 'theirs' }, 'paid']);
  expect((await ann.invoke('/mcp/app/relay')).body.error.message).toMatch(/"ann" has no tool/);
  expect((await invoke(ann, 'paid')).body.error.message).toMatch(/"paid" has no tool/);
});
