import { hashToken, newToken } from '#crypto';
import { createProject, type TestProject, type TestUser } from '../harness/index.ts';
import { approval, asRuntime, callRecord } from './as-runtime.ts';

let project: TestProject;
let runtime: ReturnType<typeof asRuntime>;
let user: TestUser;
let users = 0;

beforeAll(async () => {
  project = await createProject();
  runtime = asRuntime(project);
});
beforeEach(async () => {
  user = await project.user(`user-${users++}`);
});

const start = async (key: string, conversation?: object) =>
  (await runtime.turn(user, key, conversation)).body;
const stored = ({ run }, after = 0) => runtime.call('runs.read', { runId: run.id, after }, user);
const raise = ({ run, claim }) =>
  runtime.call('cards.raise', { fingerprint: run.id, runId: run.id, request: approval }, claim);
const cardState = async ({ id }) => (await runtime.call('cards.read', { id }, user)).state;
const tenAtOnce = <T>(send: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: 10 }, (_, i) => send(i)));

async function finished(
  key: string,
  conversation?: object,
  status = 'done',
  entries: unknown[] = [key],
) {
  const turn = await start(key, conversation);
  expect((await runtime.write(turn, 0, entries, { status })).status).toBe(200);
  return turn;
}

describe('claiming a turn', () => {
  it.each(['new', 'existing'])(
    'lets one of many messages sent at once into a %s conversation',
    async (age) => {
      if (age === 'existing') await finished('first');
      const replies = await tenAtOnce((index) => runtime.turn(user, `m${index}`));
      expect(replies.map(({ status }) => status).sort()).toEqual([200, ...Array(9).fill(409)]);
    },
  );

  it('gives the same message, sent many times at once, one run and one holder', async () => {
    const answers = await tenAtOnce(() => start('m'));
    expect(new Set(answers.map(({ run }) => run.id)).size).toBe(1);
    expect(answers.filter(({ claim }) => claim)).toHaveLength(1);
  });

  it('brings only the turns that the runtime does not know', async () => {
    const { storedId } = (await finished('a')).history;
    await finished('b');
    const { history } = await finished('c', { known: { storedId, turns: 1 } });
    expect(history).toMatchObject({
      storedId,
      skipped: 1,
      turns: [{ key: 'b', journal: ['["b"]'] }],
    });
  });

  it('ignores what was known of a conversation that a restore lost, and that was begun again', async () => {
    const { storedId } = (await finished('a')).history;
    await project.stack.sql('DELETE FROM conversations WHERE user_id = $1', [user.id]);
    await finished('b');
    const { history } = await start('c', { known: { storedId, turns: 1 } });
    expect(history).toMatchObject({ skipped: 0, turns: [{ key: 'b' }] });
  });

  it('leaves out the turns that are too far back for any model', async () => {
    await finished('old');
    await finished('huge', {}, 'done', ['x'.repeat(13 * 1024 * 1024)]);
    const { skipped, turns } = (await start('next')).history;
    expect([skipped, turns.map(({ key }) => key)]).toEqual([1, ['huge']]);
  });

  it('retries a failed turn only while it is the newest', async () => {
    await finished('a', {}, 'failed');
    const retry = await start('a');
    expect(retry.run).toMatchObject({ status: 'running', held: true, writes: 1 });
    await runtime.write(retry, 1, [], { status: 'failed' });
    await finished('b');
    expect(await start('a')).toEqual({ run: expect.objectContaining({ status: 'failed' }) });
  });

  it('does not take a turn up with other text', async () => {
    await finished('a', {}, 'waiting');
    const { body } = await runtime.turn(user, 'a', {}, '"Edited"');
    expect(body).toEqual({ run: expect.objectContaining({ status: 'waiting' }) });
  });

  it('ends a waiting turn and cancels its card when a new message comes', async () => {
    const paused = await start('a');
    const card = await raise(paused);
    await runtime.write(paused, 0, [], { status: 'waiting' });
    expect((await start('b')).history.turns).toMatchObject([{ key: 'a', status: 'stopped' }]);
    expect(await cardState(card)).toBe('cancelled');
  });
});

describe('writing a journal', () => {
  it('stores a repeated write once, the last one too', async () => {
    const turn = await start('m');
    const first = await tenAtOnce(() => runtime.write(turn, 0, ['one']));
    await runtime.write(turn, 1, []);
    const last = await tenAtOnce(() =>
      runtime.write(turn, 2, ['two', 'nul \0'], { status: 'done' }),
    );
    expect([...first, ...last].map(({ status }) => status)).toEqual(Array(20).fill(200));
    expect((await stored(turn)).journal.flatMap((write) => JSON.parse(write))).toEqual([
      'one',
      'two',
      'nul \0',
    ]);
    expect(await stored(turn, 3)).toMatchObject({
      journal: [],
      writes: 3,
      status: 'done',
      held: false,
    });
  });

  it('refuses the earlier holder after a takeover, even a repeat of what it stored', async () => {
    const first = await start('m');
    await runtime.write(first, 0, ['started']);
    await runtime.abandon(first);
    const second = await start('m');
    expect(second.run.journal).toEqual(['["started"]']);

    expect((await runtime.write(first, 0, ['started'])).status).toBe(409);
    expect((await runtime.write(first, 1, ['late'], { status: 'done' })).status).toBe(409);
    expect(await runtime.renew(first)).toBeUndefined();
    expect((await runtime.write(second, 1, ['next'])).status).toBe(200);
    expect((await stored(first)).journal).toEqual(['["started"]', '["next"]']);
  });

  it("needs the run's own token", async () => {
    const { run, claim } = await start('m');
    const { status } = await runtime.write({ run, claim: { ...claim, token: user.token } }, 0, [
      'x',
    ]);
    expect(status).toBe(403);
  });
});

describe('stopping a run', () => {
  const stop = ({ run }, who = user) => runtime.send('runs.stop', { runId: run.id }, who);

  it('tells its holder, and ends it if it pauses before it hears', async () => {
    const turn = await start('m');
    const card = await raise(turn);
    await stop(turn);
    expect((await runtime.renew(turn)).stop).toBe(true);
    await runtime.write(turn, 0, [], { status: 'waiting' });
    expect([(await stored(turn)).status, await cardState(card)]).toEqual(['stopped', 'cancelled']);
  });

  it('holds when its runtime dies before obeying', async () => {
    const turn = await start('m');
    await stop(turn);
    await runtime.abandon(turn);
    expect(await start('m')).toEqual({ run: expect.objectContaining({ status: 'stopped' }) });
  });

  it("is for the run's own user", async () => {
    const turn = await start('m');
    expect((await stop(turn, await project.user('other'))).status).toBe(404);
    expect((await runtime.renew(turn)).stop).toBe(false);
  });
});

describe('an idempotency key', () => {
  const invoke = (key: string, input = '{}') =>
    runtime.call('runs.claim', { kind: 'invoke', name: '/lib/a/b', key, input }, user);

  it('has one holder among many requests at once', async () => {
    const answers = await tenAtOnce(() => invoke('k'));
    expect(new Set(answers.map(({ run }) => run.id)).size).toBe(1);
    expect(answers.filter(({ claim }) => claim)).toHaveLength(1);
  });

  it('is not taken up with other arguments, and is resumed by one retry alone', async () => {
    await runtime.write(await invoke('call:1'), 0, [], { status: 'waiting' });
    expect(await invoke('call:1', '{"a":1}')).toEqual({
      run: expect.objectContaining({ input: '{}' }),
    });
    expect(await runtime.call('runs.resume', { keyPrefix: 'c%' }, user)).toEqual({});
    const resumed = await tenAtOnce(() =>
      runtime.call('runs.resume', { keyPrefix: 'call:' }, user),
    );
    expect(resumed.filter(({ claim }) => claim)).toHaveLength(1);
  });
});

it("keeps another organisation's runtime from a run, the audit log and the rates", async () => {
  const other = await createProject();
  const secret = newToken('gwr_');
  await project.stack.sql(
    'INSERT INTO runtime_credentials (token_hash, name, org_ids) VALUES ($1, $2, $3)',
    [hashToken(secret), other.org, [other.orgId]],
  );
  const foreign = asRuntime(project, secret);
  expect(await foreign.renew(await start('m'))).toBeUndefined();

  const flow = await runtime.call(
    'runs.claim',
    { kind: 'flow', name: 'f', key: 'k', input: '{}' },
    user,
  );
  await runtime.abandon(flow);
  expect(await foreign.call('runs.adopt', { runId: flow.run.id })).toEqual({});

  const records = [callRecord(project, user), callRecord(other, user)];
  const counts = [
    { orgId: project.orgId, scope: 'user', id: user.id, metric: 'calls', count: 1e9 },
  ];
  expect(await foreign.call('audit.write', { records, counts })).toEqual({ over: [] });
  const query = '{ organisationAuditRecords(filter: {type: call}) { nodes { id } } }';
  expect((await project.graphql(query)).organisationAuditRecords.nodes).toEqual([]);
  expect((await other.graphql(query)).organisationAuditRecords.nodes).toEqual([
    { id: records[1].id },
  ]);
});
