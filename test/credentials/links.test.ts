import { createOpenAI } from '@ai-sdk/openai';
import { streamText, stepCountIs } from 'ai';
import { type Link, ServerClient, type UserClientOptions } from '#client';
import { everyDoor } from '../access/owner.ts';
import { bearer, createProject, type TestProject } from '../harness/index.ts';
import { mutate, withToken } from '../people/fixtures.ts';
import { connector, flow, mcpServer, modernClient, runFlow } from '../runtime/support.ts';
import { startModel } from '../servers/model.ts';
import { startTracker, type TestTracker } from '../servers/tracker.ts';
import { connect, embedding, hostOrigin, openPopup, Popup } from './connect.ts';
import { dump, during } from './fixture.ts';
import { LinkPage } from './links.ts';

let tracker: TestTracker;
let project: TestProject;
let people = 0;

const files = () => ({
  ...embedding,
  ...connector('tracker', tracker.url, {
    auth: 'oauth',
    display_name: 'Tracker',
    security: {
      access: '{{ not (has "guests" .user.groups) }}',
      ask: [
        { if: '{{ not .user.admin }}', names: ['create_issue'] },
        {
          if: '{{ has "juniors" .user.groups }}',
          names: ['get_issue'],
          approvers: '{{ has "finance" .user.groups }}',
        },
        { if: true, names: ['close_issue'], arguments: { id: 'TRK-1' } },
      ],
    },
  }),
  ...flow('me', [{ id: 'me', tool: '/mcp/tracker/whoami' }]),
  ...mcpServer('team', ['/mcp/tracker/*']),
});

beforeAll(async () => {
  tracker = await startTracker();
  project = await createProject(files());
});
afterAll(() => tracker.close());

const host = ({ stack, org, slug, serviceToken } = project) =>
  new ServerClient({ url: stack.controlPlane.url, org, project: slug, serviceToken });
const as = (account: string) => (url: string) => tracker.consent(url, account);
const refusal = (code: string, words = '') => ({ code, message: expect.stringContaining(words) });
const created = (title: string) =>
  tracker.executions.filter((run) => run.arguments?.title === title);

function newUser(options?: UserClientOptions, attributes = {}) {
  const id = `user${++people}`;
  const client = host().asUser({ external_user_id: id, attributes }, options);
  return Object.assign(client, {
    id,
    link: () => client.createLink({ connector: 'tracker' }),
    whoami: async () => (await client.invoke('/mcp/tracker/whoami')).content[0].text,
    create: (title: string, more?) => client.invoke('/mcp/tracker/create-issue', { title }, more),
    connectAs: async (account: string) => connect(await project.user(id), 'tracker', as(account)),
  });
}

/** A user who connects at every link, and gives `answer` to every approval. */
function willingUser(answer = (link: Link): unknown => new LinkPage(link).answer(true)) {
  const links: Link[] = [];
  const user = newUser({
    async onLink(link) {
      links.push(link);
      if (link.kind === 'approval') await answer(link);
      else await user.confirmLink(await new LinkPage(link).signIn(as('ann@example.com')));
    },
  });
  return Object.assign(user, { links });
}

describe('a connect link', () => {
  test('is spent by Continue alone, and its grant by one confirmation', async () => {
    const ann = newUser();
    const link = await ann.link();
    const page = new LinkPage(link);
    for (let visits = 0; visits < 2; visits++) {
      expect((await fetch(link.url)).status).toBe(200);
      expect(await page.post('describe')).toMatchObject({ kind: 'connect', connector: 'Tracker' });
    }
    const callback = await page.visit(as('ann@example.com'));
    await expect(new LinkPage(link).answer(true)).rejects.toThrow('used or has expired');
    const code = (await page.codeAt(callback))!;
    expect(await page.codeAt(callback)).toBe(code);
    expect(await new LinkPage(link).codeAt(callback)).toBeUndefined();

    await expect(ann.whoami()).rejects.toMatchObject(refusal('authorization_required'));
    const stored = await dump(project.stack);
    const secrets = [code, new URL(link.url).hash.slice(1), tracker.issued.at(-1)!.accessToken!];
    expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);

    await expect(ann.confirmLink('0000-0000-0000')).rejects.toMatchObject(refusal('not_found'));
    const typed = code.toLowerCase().replaceAll('-', ' ');
    const tries = await Promise.allSettled([ann.confirmLink(typed), ann.confirmLink(typed)]);
    expect(tries.filter(({ status }) => status === 'fulfilled')).toMatchObject([
      { value: { connector: 'tracker' } },
    ]);
    await ann.waitFor(link);
    expect(await ann.whoami()).toBe('ann@example.com');
  });

  test("that was forwarded collects nobody's grant, and replaces none", async () => {
    const [mallory, vic] = [newUser(), newUser()];
    await mallory.connectAs('mallory@example.com');
    const link = await mallory.link();
    const code = await new LinkPage(link).signIn(as('vic@example.com'));
    expect(await mallory.whoami()).toBe('mallory@example.com');

    await expect(vic.confirmLink(code)).rejects.toMatchObject(
      refusal('forbidden', 'someone other'),
    );
    await expect(mallory.confirmLink(code)).rejects.toMatchObject(refusal('not_found'));
    await expect(mallory.waitFor(link)).rejects.toThrow('someone other');
    expect(await mallory.whoami()).toBe('mallory@example.com');
    await expect(vic.whoami()).rejects.toMatchObject(refusal('authorization_required'));
  });

  test('is not confirmed by a namesake at another customer or organisation', async () => {
    const ann = newUser();
    const code = await new LinkPage(await ann.link()).signIn(as('ann@example.com'));
    const elsewhere = host(await createProject(files())).asUser({ external_user_id: ann.id });
    await expect(elsewhere.confirmLink(code)).rejects.toMatchObject(refusal('not_found'));
    const namesake = host().asUser({ external_user_id: ann.id, customer_id: 'globex' });
    await expect(namesake.confirmLink(code)).rejects.toMatchObject(refusal('forbidden'));
  });

  test('ends with its time, a disconnect, or Cancel', async () => {
    const ann = newUser();
    const brief = await ann.createLink({ connector: 'tracker', ttl_seconds: 1 });
    const code = await new LinkPage(await ann.link()).signIn(as('ann@example.com'));
    await expect(ann.waitFor(brief)).rejects.toThrow('not finished in time');
    await expect(new LinkPage(brief).answer(true)).rejects.toThrow('used or has expired');
    await host().disconnectUser({ external_user_id: ann.id });
    await expect(ann.confirmLink(code)).rejects.toMatchObject(refusal('not_found'));
    const link = await ann.link();
    await new LinkPage(link).answer(false);
    await expect(ann.waitFor(link)).rejects.toThrow('cancelled');
  });

  test("and a popup's ticket do not stand in for each other", async () => {
    const link = await newUser().link();
    const ticket = { ticket: new URL(link.url).hash.slice(1), popupUrl: link.url, consentId: '' };
    await expect(new Popup(ticket).press('continue')).rejects.toThrow('used or has expired');
    const { body } = await (await project.user('pat')).request('POST', '/v1/connections/tracker');
    const page = new LinkPage({ url: link.url.replace(/#.*/, `#${body.ticket}`) });
    await expect(page.answer(true)).rejects.toThrow('used or has expired');
  });
});

test('only a service token makes a link, and only for what the user may have', async () => {
  const path = `/v1/orgs/${project.org}/projects/main/links`;
  const mint = async (terms: object, token = project.serviceToken) =>
    (await project.request('POST', path, { external_user_id: 'ann', ...terms }, bearer(token))).body
      .error;
  const terms = { connector: 'tracker' };
  expect(await mint(terms)).toBeUndefined();
  expect(await mint(terms, project.adminToken)).toEqual(refusal('forbidden', 'service token'));
  expect(await mint(terms, (await project.user('ann')).token)).toEqual(refusal('unauthenticated'));
  expect(await mint({ ...terms, attributes: { groups: ['guests'] } })).toEqual(
    refusal('not_found'),
  );
  expect(await mint({})).toEqual(refusal('invalid_request', 'connector or card_id'));
  for (const return_url of ['https://other.example/', `blob:${hostOrigin}/1`, '/done'])
    expect(await mint({ ...terms, return_url })).toEqual(
      refusal('invalid_request', 'embed_origins'),
    );
});

test('revoking a service token ends the links that it made', async () => {
  const input = { name: 'bot', scopes: ['tokens'] };
  const { secret, token } = await mutate(
    project,
    'createServiceToken',
    { project: 'main', input },
    withToken,
  );
  const ann = newUser();
  await ann.connectAs('ann@example.com');
  const card_id = (await ann.create('Revoked').catch((error) => error)).details.cardId;
  const bot = host({ ...project, serviceToken: secret }).asUser({ external_user_id: ann.id });
  const links = [await bot.createLink({ connector: 'tracker' }), await bot.createLink({ card_id })];
  await mutate(project, 'revokeToken', { id: token.id });
  for (const link of links) await expect(new LinkPage(link).answer(true)).rejects.toThrow('401');
  expect((await ann.card(card_id)).state).toBe('pending');
});

test("an approval link answers its own user's card, once", async () => {
  const ann = newUser();
  await ann.connectAs('ann@example.com');
  const title = 'Pay \u202e01';
  const card_id = (await ann.create(title).catch((error) => error)).details.cardId;
  await expect(newUser().createLink({ card_id })).rejects.toMatchObject(refusal('not_found'));
  const link = await ann.createLink({ card_id });
  const page = new LinkPage(link);
  expect((await page.post('describe')).arguments).toContain('Pay \\u202e01');
  expect((await ann.card(card_id)).state).toBe('pending');
  await page.answer(true);
  await ann.waitFor(link);
  await expect(page.answer(false)).rejects.toThrow('used or has expired');
  await expect(ann.createLink({ card_id })).rejects.toMatchObject(refusal('conflict'));
  await ann.create(title);
  expect(created(title)).toHaveLength(1);
});

test("no door gives an embedded user the members' link", async () => {
  const member = await everyDoor(project, (await project.member('mia@example.com')).headers);
  const page = `${project.stack.env.GANGWAY_PUBLIC_URL}/o/${project.org}/connect/tracker?project=main`;
  expect((await member.invoke('/mcp/tracker/whoami')).body.error.url).toBe(page);
  expect((await runFlow(member, 'me')).cards[0].url).toBe(page);

  const user = await project.user('eve');
  const client = await modernClient(`${user.runtimeUrl}/mcp/team`, user.token);
  const replies = [
    (await user.invoke('/mcp/tracker/whoami')).body,
    await runFlow(user, 'me'),
    await client.callTool({ name: 'connect_tracker' }),
  ];
  await (await openPopup(user, 'tracker')).complete(as('eve@example.com'));
  replies.push(await client.callTool({ name: 'create_issue', arguments: { title: 'x' } }));
  await client.close();
  for (const reply of replies) {
    expect(JSON.stringify(reply)).toMatch(/not.connected|needs your approval/);
    expect(JSON.stringify(reply)).not.toMatch(/http|"url"/);
  }
});

describe('a client with onLink', () => {
  test('has the user connect and approve, and the call runs once', async () => {
    const ann = willingUser();
    await ann.create('Once', { idempotencyKey: 'one' });
    expect(ann.links.map(({ kind }) => kind)).toEqual(['connect', 'approval']);
    expect(created('Once')).toMatchObject([{ account: 'ann@example.com' }]);
  });

  test('has the account that a call names connected again, and no other', async () => {
    const ann = willingUser();
    await ann.connectAs('home@example.com');
    const link = await ann.createLink({ connector: 'tracker', add: true });
    await ann.confirmLink(await new LinkPage(link).signIn(as('ann@example.com')));
    await expect(ann.link()).rejects.toMatchObject(refusal('invalid_request', 'several accounts'));

    const account = (await ann.connection('tracker')).accounts![1].id;
    tracker.revokeGrants('ann@example.com');
    const { content } = await ann.invoke('/mcp/tracker/whoami', {}, { account });
    expect([content[0].text, ann.links.length]).toEqual(['ann@example.com', 1]);
    expect(await ann.whoami()).toBe('home@example.com');
  });

  test("sends no link for another person's approval, and leaves it open", async () => {
    const links: Link[] = [];
    const ann = newUser({ onLink: (link) => links.push(link) }, { groups: ['juniors'] });
    await ann.connectAs('ann@example.com');
    const error = await ann.invoke('/mcp/tracker/get-issue', { id: 'TRK-1' }).catch((why) => why);
    const card_id = error.details.cardId;
    expect([error.code, links, (await ann.card(card_id)).state]).toEqual([
      'approval_required',
      [],
      'pending',
    ]);
    expect(JSON.stringify(error)).not.toContain('http');
    await expect(ann.createLink({ card_id })).rejects.toThrow('Another person decides');
  });

  test('sends no declined call again, and asks afresh the next time', async () => {
    const answers = [false, true];
    const ann = willingUser((link) => new LinkPage(link).answer(answers.shift()!));
    await expect(ann.create('Maybe')).rejects.toMatchObject(refusal('forbidden', 'declined'));
    expect(created('Maybe')).toEqual([]);
    await ann.create('Maybe');
    expect(created('Maybe')).toHaveLength(1);
  });

  test('ends the link when it stops waiting, and quotes it in no error', async () => {
    const stop = new AbortController();
    const ann = willingUser(() => stop.abort(new Error('Stopped')));
    await expect(ann.create('Late', { signal: stop.signal })).rejects.toThrow('Stopped');
    await expect(new LinkPage(ann.links[1]).answer(true)).rejects.toThrow('used or has expired');

    const ben = newUser({ onLink: ({ url }) => Promise.reject(new Error(`Cannot send ${url}`)) });
    await expect(ben.whoami()).rejects.toThrow(/^The user could not be asked: onLink failed.$/);
  });

  test("gives the AI SDK's agent the tools of a server that is connected on the way", async () => {
    const call = (name: string, input: object | string) => ({
      calls: [{ name, arguments: input }],
    });
    const model = await during(
      startModel([
        call('connect_tracker', {}),
        call('call_tool', '{"name": "tracker__get_issue", "arguments": {"id": 9007199254740993}}'),
        call('call_tool', { name: 'tracker__whoami' }),
        call('call_tool', { name: 'tracker__create_issue', arguments: { title: 'By AI' } }),
        'Done.',
      ]),
    );
    const ann = willingUser();
    await streamText({
      model: createOpenAI({ baseURL: model.url, apiKey: 'key' }).chat('scripted'),
      tools: await ann.aiTools({ filter: ({ name }) => name !== 'whoami' }),
      prompt: 'File an issue.',
      stopWhen: stepCountIs(5),
    }).text;
    const { results, body } = model.requests.at(-1)!;
    expect(results).toEqual([
      expect.stringContaining('Create an issue'),
      expect.stringContaining('too long to arrive exactly'),
      expect.stringContaining('There is no tool'),
      expect.stringContaining('By AI'),
    ]);
    expect(JSON.stringify(body)).not.toContain('/link');
    expect(created('By AI')).toHaveLength(1);

    const tools = await ann.aiTools();
    expect(await tools.tracker__whoami.execute({}, {})).toBe('ann@example.com');
    expect(Object.keys(tools)).not.toContain('call_tool');
  });
});

async function trackerTools(attributes = {}) {
  const user = newUser({}, attributes);
  await user.connectAs('ann@example.com');
  await user.whoami();
  return (await user.tools()).tools.filter(({ path }) => path.startsWith('/mcp/'));
}

test('the tool list says what only reads, and what will ask this user', async () => {
  const traits = async (attributes) =>
    Object.fromEntries(
      (await trackerTools(attributes)).map(({ name, readOnly, asks }) => [name, [readOnly, asks]]),
    );
  expect(await traits({})).toMatchObject({
    whoami: [true, 'never'],
    create_issue: [false, 'always'],
    close_issue: [false, 'sometimes'],
    delete_issue: [false, 'always'],
  });
  expect((await traits({ admin: true })).create_issue).toEqual([false, 'never']);
});
