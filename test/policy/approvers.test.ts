import { ServerClient } from '#client';
import { TestChat } from '../chat/chat-client.ts';
import { closing, listed } from '../chat/scene.ts';
import { createProject, eventually, oneSecond, type TestUser } from '../harness/index.ts';
import { everyDoor } from '../access/owner.ts';
import { mutate } from '../people/fixtures.ts';
import {
  answerCard,
  connector,
  flow,
  flowReaches,
  fn,
  mcpServer,
  model,
  modernClient,
  offered,
  runFlow,
} from '../runtime/support.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';

const inGroup = (name: string) => `{{ has "${name}" .user.groups }}`;
const over = (amount: number, group: string, expires = '7d') => ({
  names: ['refund'],
  arguments: { amount: { $gt: amount } },
  approvers: inGroup(group),
  expires,
});
const refund = '/mcp/shop/refund';

let shop, stand;
beforeAll(async () => {
  const find = { name: 'find', annotations: { readOnlyHint: true } };
  shop = await startMcpServer({ tools: [find, { name: 'refund' }, { name: 'log' }] });
  // It makes the calls that the message names, a step each, and then repeats the last result.
  stand = await startModel(({ step, prompt, results, call }) => {
    const name = prompt.match(/find|refund/g)?.[step];
    return name ? { calls: [call(name, { amount: 250 })] } : `Told: ${results.at(-1)}`;
  });
});
afterAll(() => Promise.all([shop, stand].map((server) => server.close())));
beforeEach(() => void (shop.executions.length = 0));

const ran = () => shop.executions.map(({ name }) => name);
const files = (ask: object[] = [over(100, 'finance')], exclude: object[] = []) => ({
  ...model(stand.url),
  ...connector('shop', shop.url, { security: { access: true, ask, exclude } }),
  ...mcpServer('out', [refund]),
  ...flow('pay', [{ id: 'pay', tool: refund, arguments: { amount: 250 } }]),
  ...fn(
    'app/pay',
    `export default async () => {
      await gangway.functions.execute('/mcp/shop/log', {});
      return gangway.functions.execute('${refund}', { amount: 250 });
    }`,
  ),
});

/** Ben asks. Fay and Fin are in finance, and Lee is in legal. */
async function company(ask?: object[]) {
  const project = await createProject(files(ask));
  const setGroups = (id: string, groups: string[]) =>
    mutate(project, 'updatePerson', { id, input: { groups } });
  async function person(name: string, ...groups: string[]) {
    const member = await project.member(`${name.toLowerCase()}@example.com`, { name });
    await setGroups(member.id, groups);
    return { ...member, user: await member.user() };
  }
  const [ben, fay] = [await person('Ben'), await person('Fay', 'finance')];
  await listed(ben.user);
  /** Moves all that is stored of the project's runs into the past. */
  const later = (time: string) =>
    project.stack.sql(
      `WITH r AS (UPDATE runs SET created_at = created_at - $2::interval, updated_at = updated_at - $2::interval,
         kept_until = kept_until - $2::interval WHERE project_id = $1),
       c AS (UPDATE conversations SET updated_at = updated_at - $2::interval WHERE project_id = $1)
       UPDATE cards SET expires_at = expires_at - $2::interval, answered_at = answered_at - $2::interval WHERE project_id = $1`,
      [project.id, time],
    );
  return { project, person, setGroups, later, ben, fay };
}

const hostOf = (project) =>
  new ServerClient({
    url: project.stack.controlPlane.url,
    org: project.org,
    project: project.slug,
    serviceToken: project.serviceToken,
  });

const inbox = async (user: TestUser) => (await user.request('GET', '/v1/approvals')).body;
const decide = (user: TestUser, id: string, action = 'accept', reason?: string) =>
  user.request('POST', `/v1/approvals/${id}`, { action, reason });
const nextFor = (user: TestUser) =>
  eventually(async () => {
    const { approvals } = await inbox(user);
    expect(approvals).toHaveLength(1);
    return approvals[0];
  });

async function asking(user: TestUser, text = 'refund') {
  const chat = new TestChat(user);
  const reply = await chat.say(text);
  return { chat, reply, card: reply.data('approval').at(-1) };
}

/** Reads the stored turn, which takes nothing up, until it has ended. */
const ended = (chat: TestChat, status = 'done') =>
  eventually(async () => {
    const { metadata, parts } = (await chat.stored()).messages.at(-1);
    expect(metadata?.status).toBe(status);
    return parts.map(({ text }) => text ?? '').join('');
  });

describe('a turn', () => {
  test('waits for days, past sign-out and retention, and goes on by itself with the reason', async () => {
    const { project, later, ben, fay } = await company();
    const reader = await everyDoor(project, ben.headers);
    const [idle, chat] = [new TestChat(ben.user), new TestChat(ben.user)];
    await idle.say('hello');
    await chat.say('hello');
    const [card] = (await chat.say('refund')).data('approval');
    expect(card).toMatchObject({ state: 'pending', approvers: [{ who: 'someone in finance' }] });
    expect(card.covers).toBeUndefined();
    expect(Math.round((Date.parse(card.expiresAt) - Date.now()) / 3_600_000)).toBe(7 * 24);

    await project.request('DELETE', '/v1/session', undefined, ben.headers);
    await eventually(async () => expect((await chat.stored()).error.code).toBe('unauthenticated'));
    idle.user = chat.user = reader;
    await later('6 days');
    await project.deploy({ ...files(), 'gangway.yaml': 'conversation_retention: 1d' });
    await eventually(async () => expect((await idle.stored()).error?.code).toBe('not_found'));

    expect(await nextFor(fay.user)).toMatchObject({
      id: card.id,
      path: refund,
      arguments: { amount: 250 },
      requestedBy: 'Ben (ben@example.com)',
    });
    expect(ran()).toEqual([]);
    await decide(fay.user, card.id, 'accept', 'Once only');
    expect(await ended(chat)).toContain('Fay (fay@example.com): Once only');
    expect(JSON.stringify(stand.requests.at(-1))).toContain('hello');
    expect(ran()).toEqual(['refund']);

    const { auditRecords } = await project.graphql(
      `query ($project: String!) { auditRecords(project: $project, filter: { target: "${refund}" }) {
        nodes { type actor outcome approvedBy } } }`,
    );
    expect(auditRecords.nodes).toEqual([
      { type: 'call', actor: 'ben@example.com', outcome: 'ok', approvedBy: 'fay@example.com' },
      { type: 'approval', actor: 'fay@example.com', outcome: 'ok', approvedBy: null },
    ]);
  });

  test('hears of a denial and of expiry, and ends with a new message', async () => {
    const { later, ben, fay } = await company();
    const denied = await asking(ben.user);
    await decide(fay.user, denied.card.id, 'decline', 'No receipt');
    expect(await ended(denied.chat)).toMatch(/Fay .* denied this call.*"No receipt"/);

    const dropped = await asking(ben.user);
    await dropped.chat.say('never mind');
    expect((await decide(fay.user, dropped.card.id)).body.error.message).toMatch(/cancelled/);

    const late = await asking(ben.user);
    await later('7 days 1 minute');
    expect((await decide(fay.user, late.card.id)).body.error.message).toMatch(/expired/);
    expect(await ended(late.chat)).toContain('expired');
    expect([ran(), (await inbox(fay.user)).total]).toEqual([[], 0]);
  });

  test('that has read a result asks its caller first, and no answer of theirs lasts', async () => {
    const { ben, fay } = await company();
    const { chat, card } = await asking(ben.user, 'find, then refund');
    expect(card).toMatchObject({ sources: ['shop'], thenAsks: 'someone in finance' });
    expect((await inbox(fay.user)).total).toBe(0);
    const always = { action: 'accept', remember: 'always' };
    expect((await ben.user.request('POST', `/v1/cards/${card.id}`, always)).status).toBe(400);
    await chat.answer(card, 'accept');
    expect((await chat.resume()).status).toBe('waiting');
    expect(ran()).toEqual(['find']);
    await decide(fay.user, (await nextFor(fay.user)).id);
    await ended(chat);
    expect(ran()).toEqual(['find', 'refund']);
  });

  test('is decided again under the policy of the moment', async () => {
    const { project, person, ben, fay } = await company([{ names: ['refund'] }]);
    const lee = await person('Lee', 'legal');
    const own = await asking(ben.user);
    const always = { action: 'accept', remember: 'always' };
    await ben.user.request('POST', `/v1/cards/${own.card.id}`, always);
    await project.deploy(files([{ names: ['refund'], approvers: inGroup('finance') }]));
    await oneSecond();
    // Neither the caller's own yes nor their standing answer passes for the approver's.
    expect((await own.chat.resume()).status).toBe('waiting');
    const first = await nextFor(fay.user);

    await project.deploy(files([over(100, 'legal')]));
    const second = await nextFor(lee.user);
    expect((await decide(fay.user, first.id)).status).toBe(404);
    await project.deploy(files([over(100, 'legal')], [{ names: ['refund'] }]));
    await decide(lee.user, second.id);
    expect(await ended(own.chat)).toContain('There is no tool');
    expect(ran()).toEqual([]);
  });

  test('does not make its call merely because the rule is gone', async () => {
    const { project, ben } = await company();
    const { chat } = await asking(ben.user);
    await project.deploy(files([]));
    expect([await ended(chat), ran()]).toEqual([expect.stringContaining('cancelled'), []]);
  });

  test('survives neither a suspension that is lifted nor an erasure', async () => {
    const { project, person, ben, fay } = await company();
    const eve = await person('Eve');
    const [bens, eves] = [await asking(ben.user), await asking(eve.user)];
    for (const suspended of [true, false])
      await mutate(project, 'setPersonSuspended', { id: ben.id, suspended });
    await mutate(project, 'removePerson', { id: eve.id });
    expect((await inbox(fay.user)).total).toBe(0);
    expect((await decide(fay.user, bens.card.id)).status).toBe(409);
    expect((await decide(fay.user, eves.card.id)).status).toBe(404);
    const runs = await project.stack.sql('SELECT status FROM runs WHERE project_id = $1', [
      project.id,
    ]);
    expect([runs, ran()]).toEqual([[{ status: 'stopped' }], []]);
  });
});

describe('who decides', () => {
  test('is never the caller, an outsider or an embedded user, and of two the first', async () => {
    const { project, person, ben, fay } = await company();
    const [fin, flo] = [await person('Fin', 'finance'), await person('Flo', 'finance')];
    const caller = await everyDoor(project, flo.headers);
    const run = await runFlow(caller, 'pay');
    const [{ id }] = run.cards;
    const embedded = await project.user('fay', { groups: ['finance'] });
    const foreign = (await company()).fay.user;
    expect((await answerCard(caller, id)).status).toBe(403);
    expect((await decide(caller, id)).status).toBe(403);
    for (const user of [caller, ben.user, embedded, foreign])
      expect((await inbox(user)).approvals).toEqual([]);
    for (const user of [ben.user, embedded, foreign])
      expect((await decide(user, id)).status).toBe(404);

    const both = await Promise.all([decide(fay.user, id), decide(fin.user, id)]);
    const [won, lost] = both.sort((a, b) => a.status - b.status);
    expect([won.status, lost.status]).toEqual([200, 409]);
    expect(lost.body.error.message).toContain(`${won.body.decisions[0].by} has already approved`);
    await flowReaches(caller, run, 'done');
    expect(ran()).toEqual(['refund']);
  });

  test('must hold the role both when they decide and when the call runs', async () => {
    const { project, person, setGroups, ben, fay } = await company();
    const fin = await person('Fin', 'finance');
    const caller = await everyDoor(project, ben.headers);
    const pay = async () => (await caller.invoke(refund, { amount: 250 })).body.error?.cardId;
    const first = await pay();
    await decide(fay.user, first);
    await setGroups(fay.id, []);
    await oneSecond();
    const second = await pay();
    expect([typeof second, second === first]).toEqual(['string', false]);
    expect(await inbox(fay.user)).toEqual({ approver: false, total: 0, approvals: [] });
    expect((await decide(fay.user, second)).status).toBe(404);
    await decide(fin.user, second);
    expect([await pay(), ran()]).toEqual([undefined, ['refund']]);
  });

  test('is someone for each rule that matches, within the shortest time', async () => {
    const { project, person, ben, fay } = await company([
      { names: ['*'] },
      over(100, 'finance'),
      over(200, 'legal', '2h'),
    ]);
    const lee = await person('Lee', 'legal');
    const caller = await everyDoor(project, ben.headers);
    const run = await runFlow(caller, 'pay');
    const [{ id, expiresAt }] = run.cards;
    expect(Math.round((Date.parse(expiresAt) - Date.now()) / 3_600_000)).toBe(2);
    expect((await decide(fay.user, id)).body.state).toBe('pending');
    expect([(await inbox(fay.user)).total, (await decide(fay.user, id)).status]).toEqual([0, 409]);
    await decide(lee.user, id);
    await flowReaches(caller, run, 'done');

    const { explain, previewPolicy } = await project.graphql(
      `query ($project: String!, $security: SecurityInput) {
        explain(project: $project, user: { email: "ben@example.com" }, tool: "${refund}", arguments: { amount: 250 }) {
          decision rule approvers
        }
        previewPolicy(project: $project, name: "shop", security: $security) {
          changes { tool { name } before after approvers }
        }
      }`,
      { security: { access: 'true', ask: [{ names: ['*'] }, over(100, 'legal')] } },
    );
    expect(explain).toEqual({
      decision: 'ask',
      rule: 'connector/shop ask[1]',
      approvers: 'someone in finance and someone in legal',
    });
    expect(previewPolicy.changes).toEqual([
      { tool: { name: 'refund' }, before: 'ask', after: 'ask', approvers: 'someone in legal' },
    ]);
  });

  test('may be nobody, which the caller is told at once', async () => {
    const { project, fay } = await company();
    const callers = [await everyDoor(project, fay.headers), await project.anonymous()];
    const errors = [];
    for (const caller of callers)
      errors.push((await caller.invoke(refund, { amount: 250 })).body.error);
    expect(errors).toMatchObject([
      { code: 'forbidden', message: expect.stringContaining('no other person who can give it') },
      { code: 'forbidden', message: expect.stringContaining('a visitor cannot ask') },
    ]);
    const sql = 'SELECT FROM cards WHERE project_id = $1';
    expect([await project.stack.sql(sql, [project.id]), ran()]).toEqual([[], []]);
  });
});

test("an invoke's approval lasts as long, covers one call, and repeats none of a function's", async () => {
  const { project, later, ben, fay } = await company();
  const caller = await everyDoor(project, ben.headers);
  const pay = async () => (await caller.invoke('/lib/app/pay')).body.error;
  const cancelled = (await pay()).cardId;
  for (const suspended of [true, false])
    await mutate(project, 'setProjectSuspended', { project: project.slug, suspended });
  await oneSecond();
  expect((await decide(fay.user, cancelled)).status).toBe(409);
  const { cardId, ...error } = await pay();
  expect(error).toMatchObject({ code: 'approval_required', approvers: 'someone in finance' });
  await later('3 days');
  await decide(fay.user, cardId);
  await later('3 days');
  expect([await pay(), ran()]).toEqual([undefined, ['log', 'refund']]);

  const direct = async () => (await caller.invoke(refund, { amount: 250 })).body.error;
  await decide(fay.user, (await direct()).cardId);
  await later('7 days 1 minute');
  await decide(fay.user, (await direct()).cardId, 'decline', 'Too late');
  expect((await direct()).message).toContain('"Too late"');
  expect(ran()).toHaveLength(2);
});

test('a re-exported call waits for its approver, whatever its client would accept, and runs once', async () => {
  const { project, ben, fay } = await company();
  const { runtimeUrl, token } = await everyDoor(project, ben.headers);
  const capabilities = { elicitation: { form: {}, url: {} } };
  const client = closing(await modernClient(`${runtimeUrl}/mcp/out`, token, { capabilities }));
  client.setRequestHandler('elicitation/create', () => ({ action: 'accept', content: {} }));
  const pay = async () =>
    (await client.callTool({ name: 'refund', arguments: { amount: 250 } }))._meta?.[
      'gangway/error'
    ];
  const waits = { code: 'approval_required', approvers: 'someone in finance' };
  expect([await pay(), await pay(), ran()]).toMatchObject([waits, waits, []]);
  await decide(fay.user, (await nextFor(fay.user)).id);
  expect([await pay(), await pay(), ran()]).toMatchObject([undefined, waits, ['refund']]);
});

test("an embedded user's approver is of their customer, and the host vouches for them again", async () => {
  const gone = [{ if: inGroup('gone'), names: ['*'] }];
  const project = await createProject(files(undefined, gone));
  const host = hostOf(project);
  const as = (id: string, customer_id: string, ...groups: string[]) =>
    host.asUser({ external_user_id: id, customer_id, attributes: { groups } });
  const [ann, bob] = [
    await project.user('ann', {}, { customer: 'acme' }),
    await project.user('bob', {}, { customer: 'acme' }),
  ];
  await offered(ann, refund);
  const { chat, card } = await asking(ann);
  const run = await runFlow(bob, 'pay');

  const stranger = as('fay', 'other', 'finance');
  expect((await stranger.approvals()).total).toBe(0);
  await expect(stranger.decideApproval(card.id, { action: 'accept' })).rejects.toMatchObject({
    code: 'not_found',
  });
  expect((await host.listApprovals({ customer_id: 'other' })).approvals).toEqual([]);
  expect(await as('ann', 'acme').resumeRuns()).toEqual({ resumed: 0 });
  const fay = as('fay', 'acme', 'finance');
  const page = await fay.approvals({ limit: 1 });
  const rest = await fay.approvals({ cursor: page.nextCursor });
  for (const { id } of [...page.approvals, ...rest.approvals])
    await fay.decideApproval(id, { action: 'accept' });

  await oneSecond();
  expect(ran()).toEqual([]);
  expect((await host.listApprovals()).approvals).toMatchObject([
    { state: 'accepted', caller: { external_user_id: 'ann', customer_id: 'acme' } },
    { state: 'accepted', caller: { external_user_id: 'bob', customer_id: 'acme' } },
  ]);
  expect(await as('bob', 'acme', 'gone').resumeRuns()).toEqual({ resumed: 1 });
  await flowReaches(bob, run, 'failed');
  await as('ann', 'acme').resumeRuns();
  await ended(chat);
  expect([ran(), (await host.listApprovals()).approvals]).toEqual([['refund'], []]);
});

test("the caller's own approval is on record, and waits as long as its rule says", async () => {
  const { project, later, ben } = await company([{ names: ['refund'], expires: '1d' }]);
  const { chat, card } = await asking(ben.user);
  await later('20 hours');
  await chat.answer(card, 'accept');
  await chat.resume();
  const { auditRecords } = await project.graphql(
    `query ($project: String!) { auditRecords(project: $project, filter: { type: call, outcome: "ok" }) {
      nodes { approvedBy } } }`,
  );
  expect(auditRecords.nodes).toEqual([{ approvedBy: 'ben@example.com' }]);
});

test("an embedded user's flow that waited long for their own answer goes on as who they are now", async () => {
  const { project, later } = await company();
  const gone = [{ if: inGroup('gone'), names: ['*'] }];
  await project.deploy(files([{ names: ['refund'], expires: '1d' }], gone));
  await oneSecond();
  const ann = await project.user('ann');
  await offered(ann, refund);
  const [kept, lost, expired] = [
    await runFlow(ann, 'pay'),
    await runFlow(ann, 'pay'),
    await runFlow(ann, 'pay'),
  ];
  await answerCard(ann, kept.cards[0].id);
  await flowReaches(ann, kept, 'done');
  await answerCard(await project.user('ann', { groups: ['gone'] }), lost.cards[0].id);
  await flowReaches(ann, lost, 'failed');
  expect(ran()).toEqual(['refund']);

  const host = hostOf(project);
  expect((await host.listApprovals()).approvals).toEqual([]);
  await later('25 hours');
  expect((await host.listApprovals()).approvals).toMatchObject([
    { id: expired.cards[0].id, state: 'expired', caller: { external_user_id: 'ann' } },
  ]);
  expect(await host.asUser({ external_user_id: 'ann' }).resumeRuns()).toEqual({ resumed: 1 });
  await flowReaches(ann, expired, 'failed');
});
