import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestChat } from '../chat/chat-client.ts';
import { listed, modelFile } from '../chat/scene.ts';
import { startDatabaseLink } from '../harness/database-link.ts';
import { runSql } from '../harness/database.ts';
import { createProject, eventually, onPostgres, startStack } from '../harness/index.ts';
import { findProgram, servePostgres, serviceFolder, startPostgres } from '../harness/services.ts';
import { answerCard, asking, connector, flow, flowReaches, runFlow } from '../runtime/support.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';
import { inClear } from './dump.ts';

const cleanUps = [];
afterAll(async () => {
  while (cleanUps.length) await cleanUps.pop()();
});

async function kept<Part extends { close() }>(starting: Promise<Part>) {
  const part = await starting;
  cleanUps.push(() => part.close());
  return part;
}

const run = (program: string, args: string[], options = {}) =>
  execFileSync(findProgram(program), args, options);
/** As a managed service would have it: the owner of a database, and no superuser. */
const asOwner = (url: string, database = 'gangway') =>
  url.replace('//postgres@', '//gangway@').replace(/postgres$/, database);

(onPostgres ? describe : describe.skip)('after calls that the database no longer shows', () => {
  let primary, link, stack, mcp, ann, dump, waitingFlow, cardId, question;
  const copies: Record<string, ReturnType<typeof serviceFolder>> = {};
  const ran = () => mcp.executions.map(({ name }) => name).sort();

  // The backups hold a flow that waits for approval, and a turn whose model is about to make a call.
  beforeAll(async () => {
    primary = await kept(startPostgres({ fsync: 'off' }));
    await runSql(primary.url, 'CREATE USER gangway');
    for (const name of ['gangway', 'restored'])
      await runSql(primary.url, `CREATE DATABASE ${name} OWNER gangway`);
    link = await kept(startDatabaseLink(asOwner(primary.url)));
    stack = await startStack({ database: { settings: { database_url: link.url }, drop: null } });
    cleanUps.push(stack.stop);
    const thought = Promise.withResolvers<void>();
    const model = await kept(
      startModel(({ step }) =>
        step ? 'Sent.' : thought.promise.then(() => ({ calls: [{ name: 'shop__send' }] })),
      ),
    );
    mcp = await kept(startMcpServer({ tools: [{ name: 'pay' }, { name: 'send' }] }));
    const files = {
      'models/default.yaml': modelFile(model.url),
      ...connector('shop', mcp.url, asking('pay')),
      ...flow('buy', [{ id: 'pay', tool: '/mcp/shop/pay' }]),
    };
    ann = await (await createProject(files, { stack })).user('ann');
    await listed(ann);
    waitingFlow = await runFlow(ann, 'buy');
    [{ id: cardId }] = await stack.sql('SELECT id FROM cards');
    const chat = new TestChat(ann, { id: 'chat' });
    const answer = chat.say('private-message');
    await eventually(() => expect(model.requests).toHaveLength(1));
    question = chat.chat.messages[0];

    dump = run('pg_dump', ['--format=custom', asOwner(primary.url)]);
    for (const name of ['replica', 'archive', 'disk']) {
      copies[name] = serviceFolder('postgres');
      const args = ['--pgdata=.', '--checkpoint=fast', '--no-sync', `--dbname=${primary.url}`];
      run('pg_basebackup', args, copies[name]);
    }
    thought.resolve();
    expect((await answer).text).toBe('Sent.');
  });

  async function moveTo(GANGWAY_DATABASE_URL: string) {
    await stack.controlPlane.kill('SIGKILL');
    await stack.controlPlane.start({ GANGWAY_DATABASE_URL });
  }

  async function expectNothingRepeated(url: string) {
    // Stands for the seconds after which the lost holder's claim lapses.
    await runSql(url, `UPDATE claims SET expires_at = now() - interval '1 second'`);
    const { error } = await flowReaches(ann, waitingFlow, 'stopped');
    expect(error.message).toContain('may have run');
    expect((await answerCard(ann, cardId)).status).toBe(409);
    const chat = new TestChat(ann, { id: 'chat' });
    chat.chat.messages = [question];
    expect((await chat.resume()).error?.message).toContain('restored');
    expect(ran()).toEqual(['pay', 'send']);
    expect((await runFlow(ann, 'buy')).status).toBe('waiting');
  }

  test('a crash that loses nothing ends no run', async () => {
    await primary.stop('SIGQUIT');
    await primary.start();
    await eventually(() => ann.tools());
    await eventually(async () => expect((await answerCard(ann, cardId)).status).toBe(200));
    await flowReaches(ann, waitingFlow, 'done');
    expect(ran()).toEqual(['pay', 'send']);
  });

  test('a failover to a replica that lagged repeats none, while the nodes keep running', async () => {
    writeFileSync(join(copies.replica.cwd, 'standby.signal'), '', { mode: 0o666 });
    const replica = await kept(servePostgres(copies.replica, { fsync: 'off' }));
    await runSql(replica.url, 'SELECT pg_promote()');
    link.silence(replica.url);
    await expectNothingRepeated(asOwner(replica.url));
  });

  test('a restored dump repeats none', async () => {
    const url = asOwner(primary.url, 'restored');
    run('pg_restore', ['--no-owner', `--dbname=${url}`], { input: dump });
    await moveTo(url);
    await expectNothingRepeated(url);
    const script = run('pg_restore', ['--file=-'], { input: dump, encoding: 'utf8' }) as string;
    expect(inClear(script, [question.id, 'private-message'])).toEqual([question.id]);
  });

  test('a recovery to a point in time repeats none', async () => {
    writeFileSync(join(copies.archive.cwd, 'recovery.signal'), '');
    const settings = { fsync: 'off', restore_command: 'false', hot_standby: 'off' };
    const recovered = await kept(
      servePostgres(copies.archive, {
        ...settings,
        recovery_target: 'immediate',
        recovery_target_action: 'promote',
      }),
    );
    await moveTo(asOwner(recovered.url));
    await expectNothingRepeated(asOwner(recovered.url));
  });

  test('a copy of the disk from some minutes ago repeats none', async () => {
    const url = asOwner((await kept(servePostgres(copies.disk, { fsync: 'off' }))).url);
    await runSql(url, `UPDATE database_mark SET seen_at = seen_at - interval '3 minutes'`);
    await moveTo(url);
    await expectNothingRepeated(url);
  });
});
