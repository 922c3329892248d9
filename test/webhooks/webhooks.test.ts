import { Webhook } from 'standardwebhooks';
import { TestChat } from '../chat/chat-client.ts';
import { closing, connectorFile, listed, scene } from '../chat/scene.ts';
import { connect, embedding } from '../credentials/connect.ts';
import { allRows } from '../database/dump.ts';
import { createProject, eventually, type TestProject } from '../harness/index.ts';
import { flow } from '../runtime/support.ts';
import { startTracker } from '../servers/tracker.ts';
import { startReceiver } from './receiver.ts';

const audit = { events: ['audit.records'] };

async function mutate(project: TestProject, name: string, id: string, input?: object) {
  const { answer } = await project.graphql(
    `mutation ($id: ID! ${input ? '$input: WebhookInput!' : ''}) {
      answer: ${name}(id: $id ${input ? 'input: $input' : ''}) { errors { code message } ${/Secret/.test(name) ? 'secret' : ''} } }`,
    { id, input },
  );
  return answer;
}

async function log(project: TestProject, id: string) {
  const { webhookDeliveries } = await project.graphql(
    'query ($id: ID!) { webhookDeliveries(id: $id) { nodes { id type attempts outcome deliveredAt } } }',
    { id },
  );
  return webhookDeliveries.nodes;
}

test("a receiver gets its own organisation's audit records in batches, with arguments only if asked", async () => {
  const [ours, theirs] = await Promise.all([
    scene({ tools: [{ name: 'drop' }] }),
    scene({ tools: [{ name: 'drop' }] }),
  ]);
  const [plain, full] = [closing(await startReceiver()), closing(await startReceiver())];
  const { id, secret } = await plain.subscribe(ours.project, {
    ...audit,
    authorization: 'Splunk hec-token',
  });
  await full.subscribe(theirs.project, { ...audit, withArguments: true, project: 'main' });
  await Promise.all(
    Array.from({ length: 30 }, () => ours.ann.invoke('/mcp/desk/drop', { id: 'TRK-4' })),
  );
  await theirs.ann.invoke('/mcp/desk/drop', { id: 'TRK-9' });

  await eventually(() => expect(plain.records()).toHaveLength(31));
  expect(plain.records()).toContainEqual(expect.objectContaining({ action: 'webhook.create' }));
  expect(plain.requests.length).toBeLessThan(5);
  expect(plain.requests[0].headers.authorization).toBe('Splunk hec-token');
  expect(JSON.stringify(plain.requests)).not.toMatch(/TRK-/);
  await eventually(() =>
    expect(full.records()).toMatchObject([{ actor: 'ann', arguments: { id: 'TRK-9' } }]),
  );

  expect(await allRows(ours.project.stack)).not.toMatch(
    new RegExp(`hec-token|TRK-9|${secret.slice(6, 20).replaceAll('+', '.')}`),
  );
  expect((await mutate(theirs.project, 'testWebhook', id)).errors).toMatchObject([
    { code: 'not_found' },
  ]);
  await expect(log(theirs.project, id)).rejects.toThrow('no such webhook');
});

test('what is refused comes again with its id, holds up nothing else, and shows in the log', async () => {
  const project = await createProject();
  const receiver = closing(await startReceiver());
  receiver.state.answer = ({ type }) => (type === 'audit.records' ? 500 : 204);
  const { id } = await receiver.subscribe(project, audit);
  await eventually(async () => expect((await log(project, id))[0].outcome).toBe('Answered 500'));
  await mutate(project, 'testWebhook', id);
  await eventually(() =>
    expect(receiver.events('webhook.test')).toEqual([{ organisation: project.org }]),
  );

  receiver.state.answer = () => 204;
  await eventually(() => expect(receiver.records()).toHaveLength(1), { timeoutMs: 30_000 });
  const sent = receiver.requests.filter(({ body }) => body.includes('audit.records'));
  expect(sent.length).toBeGreaterThan(1);
  expect(new Set(sent.map(({ headers, body }) => headers['webhook-id'] + body)).size).toBe(1);
});

test('calls and other webhooks go on beside a receiver that hangs', async () => {
  const { project, ann } = await scene();
  const [dead, alive] = [closing(await startReceiver()), closing(await startReceiver())];
  dead.state.answer = () => 'hang';
  const { id } = await dead.subscribe(project, audit);
  await alive.subscribe(project, audit);
  await eventually(() => expect(dead.requests).toHaveLength(1));
  expect((await ann.invoke('/mcp/desk/echo')).status).toBe(200);
  await eventually(() =>
    expect(alive.records()).toContainEqual(expect.objectContaining({ type: 'call' })),
  );
  expect((await mutate(project, 'deleteWebhook', id)).errors).toEqual([]);
});

test('both secrets sign after a rotation, and a stored header goes to no other server', async () => {
  const project = await createProject();
  const receiver = closing(await startReceiver());
  const events = ['run.failed'];
  const { id, secret: old } = await receiver.subscribe(project, {
    events,
    authorization: 'Bearer x',
  });
  const { secret } = await mutate(project, 'rotateWebhookSecret', id);
  await mutate(project, 'testWebhook', id);
  await eventually(() => expect(receiver.requests).toHaveLength(1));
  const [{ body, headers }] = receiver.requests;
  for (const one of [old, secret])
    expect(new Webhook(one).verify(body, headers as never)).toMatchObject({ type: 'webhook.test' });

  const url = closing(await startReceiver()).origin;
  const errorOf = async (input: object) =>
    (await mutate(project, 'updateWebhook', id, { url, events, ...input })).errors[0]?.message;
  expect(await errorOf({})).toMatch(/^authorization: .*same server/);
  expect(await errorOf({ authorization: 'a\r\nb: c' })).toMatch(/one line/);
  expect(await errorOf({ url: 'ftp://127.0.0.1/' })).toMatch(/url/);
  expect(await errorOf({ events: ['run.faild'] })).toMatch(/run.failed/);
  expect(await errorOf({ authorization: '' })).toBeUndefined();
});

test('each event says what happened and to whom, and holds nothing that they wrote', async () => {
  const tracker = closing(await startTracker());
  const { project, files, mcp, ann } = await scene({
    script: [{ status: 400, message: 'private words' }],
    connector: `security: {access: true, ask: [{names: [echo], approvers: '{{ has "finance" .user.groups }}'}]}`,
  });
  const receiver = closing(await startReceiver());
  const events = [
    'approval.wanted',
    'grant.needs_reconnect',
    'tools.changed',
    'budget.spent',
    'run.failed',
  ];
  await receiver.subscribe(project, { events });
  const more = {
    ...files,
    ...embedding,
    ...flow('broken', [{ id: 'a', tool: '/mcp/desk/gone', arguments: { text: 'private words' } }]),
    'connectors/tracker.yaml': connectorFile(tracker.url, 'auth: oauth'),
    'connectors/second.yaml': connectorFile(mcp.url),
  };
  await project.deploy(more);
  await eventually(async () => expect((await listed(ann)).servers).toHaveLength(3));
  const user = { id: ann.id, externalUserId: 'ann' };
  const told = (type: string, data: object) =>
    eventually(() =>
      expect(receiver.events(type)).toContainEqual(
        expect.objectContaining({ project: 'main', ...data }),
      ),
    );

  await told('tools.changed', { connector: 'second', changes: [{ name: 'echo', kind: 'added' }] });
  const cy = await project.user('cy', {}, { customer: 'acme' });
  const { error } = (await cy.invoke('/mcp/desk/echo', { text: 'private words' })).body;
  await told('approval.wanted', {
    approvalId: error.cardId,
    user: expect.objectContaining({ customerId: 'acme' }),
  });
  const run = (await ann.request('POST', '/v1/flows/broken/runs?wait=10', {})).body;
  await told('run.failed', { runId: run.id, flow: 'broken', user: expect.objectContaining(user) });
  await new TestChat(ann).say('private words');
  await told('run.failed', { agent: 'analyst' });

  await connect(ann, 'tracker', (url) => tracker.consent(url, 'ann@example.com'));
  await tracker.revokeGrants('ann@example.com');
  await ann.invoke('/mcp/tracker/whoami');
  await told('grant.needs_reconnect', {
    connector: 'tracker',
    user: expect.objectContaining(user),
  });
  expect(JSON.stringify(receiver.requests)).not.toContain('private words');
});

test('a budget that is used up is told of once', async () => {
  const budget = { per: 'user', period: 'day', tokens: 1 };
  const { project, chat } = await scene({
    script: ['Hello.'],
    files: { 'gangway.yaml': JSON.stringify({ budgets: [budget] }) },
  });
  const receiver = closing(await startReceiver());
  const { id } = await receiver.subscribe(project, { events: ['budget.spent'] });
  for (let n = 0; n < 3; n++) await chat.say('Hi');
  await eventually(() =>
    expect(receiver.events('budget.spent')).toMatchObject([
      { budget, user: { externalUserId: 'ann' } },
    ]),
  );
  expect(await log(project, id)).toHaveLength(1);
});
