import { globSync, readFileSync } from 'node:fs';
import pg from 'pg';
import { hashToken } from '#crypto';
import { found, TestChat } from '../chat/chat-client.ts';
import { png } from '../chat/sample-files.ts';
import { OAuthClient, serverUrl, statusAt } from '../clients/oauth-client.ts';
import { allRows, inClear } from '../database/dump.ts';
import { runSql } from '../harness/database.ts';
import {
  bearer,
  createDatabase,
  eventually,
  onPostgres,
  root,
  startStack,
  succeeded,
  TestProject,
} from '../harness/index.ts';
import { Browser } from '../people/fixtures.ts';
import { asRuntime } from '../store/as-runtime.ts';
import { account, masterKey, startWorld } from './world.ts';

const cleanUps = [];
afterEach(async () => {
  while (cleanUps.length) await cleanUps.pop()();
});

const fixtures = globSync('test/upgrade/*.sql', { cwd: root });

/** Starts the servers on a fixture. `sql` runs first, to undo the time since it was made. */
async function open(file: string, sql = '') {
  const dump = readFileSync(`${root}/${file}`, 'utf8');
  const { features, ...facts } = JSON.parse(dump.slice(3, dump.indexOf('\n')));
  const world = await startWorld();
  const database = await createDatabase();
  cleanUps.push(world.close, database.drop);
  await runSql(
    database.settings.database_url,
    `${dump} INSERT INTO audit_settings SELECT id, 3650 FROM organisations ON CONFLICT DO NOTHING;
     INSERT INTO sessions (token_hash, org_id, user_id, expires_at)
     SELECT '${hashToken('stored session')}', org_id, users.id, now() + interval '1 day'
     FROM users JOIN organisations ON organisations.id = org_id
     WHERE email = 'admin@example.com' AND slug = '${facts.org}'; ${sql}`,
  );
  if (features) world.receiver.secrets.set(`/${features.project.org}`, features.webhookSecret);
  const stack = await startStack({ database, env: { GANGWAY_MASTER_KEY: masterKey } });
  cleanUps.push(stack.stop);
  return { world, stack, project: Object.assign(new TestProject(stack), facts), features };
}

test.each(fixtures)(
  '%s opens whole',
  async (file) => {
    const { world, stack, project } = await open(file);
    const ann = await project.user('ann');
    const chat = new TestChat(ann, { id: 'stored' });

    const [question, answer] = (await chat.stored()).messages;
    expect(question.parts).toMatchObject([{ text: 'Who am I?' }]);
    expect(answer.parts).toContainEqual(
      expect.objectContaining({
        output: expect.objectContaining({ content: [{ type: 'text', text: account }] }),
      }),
    );

    expect(await found(ann, `who ${account}`)).toContain('Who am I?');

    await eventually(async () =>
      expect(
        await stack.sql('SELECT agent, model_steps, unpriced_steps FROM spend WHERE user_id = $1', [
          ann.id,
        ]),
      ).toEqual([{ agent: 'analyst', model_steps: 2, unpriced_steps: 2 }]),
    );

    // The stored turn has read from the server, so the guard holds a call that may write.
    await chat.answer((await chat.say('And now?')).data('approval')[0], 'accept');
    // The server no longer knows the stored access token, so this takes the sealed refresh token.
    expect((await chat.resume()).text).toContain(account);
    expect(world.provider.mcp.executions).toMatchObject([
      { headers: { 'x-region': 'sealed-region' } },
    ]);
    // The stored grant is Ann's first account, which has her id.
    const audited = `SELECT account_id FROM audit_records WHERE type = 'call' AND user_id = $1 ORDER BY at`;
    await eventually(async () =>
      expect(await stack.sql(audited, [ann.id])).toEqual([
        { account_id: null },
        { account_id: file.includes('0.1.0') ? null : ann.id },
        { account_id: ann.id },
        { account_id: ann.id },
      ]),
    );
    const request = world.model.requests.at(-1);
    expect(request.headers.authorization).toBe('Bearer typed-in-key');
    expect(JSON.stringify(request.body.messages)).toMatch(/Works on billing[^]*Who am I\?/);
    expect((await ann.invoke('/mcp/desk/write')).status).toBe(404);

    chat.chat.messages = [question, answer];
    await chat.edit(question.id, 'Who was I?');
    const edited = (await chat.stored()).messages;
    expect([edited.length, edited[0].metadata.versions[0]]).toEqual([2, question.id]);
    expect(JSON.stringify(world.model.requests.at(-1).body.messages)).not.toContain('Who am I?');

    const browser = new Browser(stack);
    browser.jar.cookies.set(`gangway_session_${new URL(browser.origin).port}`, 'stored session');
    expect((await (await browser.user()).request('GET', '/v1/agents')).status).toBe(200);
  },
  120_000,
);

test.each(fixtures.filter((file) => !file.includes('0.1.0')))(
  'what the newer features stored in %s still works',
  async (file) => {
    // Without its mark, the database is not taken for a restored one, whose waiting turns end.
    const { world, stack, features } = await open(
      file,
      `DELETE FROM database_mark; UPDATE webhook_deliveries SET created_at = now(), due_at = now();
       UPDATE cards SET expires_at = now() + interval '1 day';
       UPDATE client_authorizations SET expires_at = now() + interval '1 day'`,
    );
    const project: TestProject = Object.assign(new TestProject(stack), features.project);
    const bea = await project.user('bea', {}, { customer: 'globex' });
    const get = async (path: string) => succeeded(await bea.request('GET', path));

    const { auditRecords, spend, usageBy } = await project.graphql(
      `query ($project: String!, $from: DateTime, $to: DateTime) {
        auditRecords(project: $project, filter: { search: "ORD-7 bea log" }) { nodes { approvedBy arguments } }
        spend(project: $project, by: [customer], from: $from, to: $to) { nodes { customer cost } }
        usageBy(project: $project, by: tool, from: $from, to: $to) { nodes { key calls } } }`,
      { from: new Date(features.madeAt - 3_600_000), to: new Date(features.madeAt) },
    );
    expect(auditRecords.nodes).toEqual([{ approvedBy: 'bea', arguments: { order: 'ORD-7' } }]);
    expect(spend.nodes).toEqual(features.spend);
    expect(usageBy.nodes).toContainEqual({ key: '/mcp/shop/log', calls: 1 });
    await eventually(() =>
      expect(world.receiver.records()).toContainEqual(
        expect.objectContaining({ target: '/mcp/shop/log', arguments: { order: 'ORD-7' } }),
      ),
    );

    const files = new TestChat(bea, { id: 'files' });
    const { messages } = await files.stored();
    expect(messages[2]).toMatchObject({
      parts: [{ text: 'And in words?' }],
      metadata: { versions: [expect.any(String), expect.any(String)] },
    });
    const { url } = messages[0].parts.find(({ type }) => type === 'file');
    const picture = await fetch(bea.runtimeUrl + url, { headers: bearer(bea.token) });
    expect(Buffer.from(await picture.arrayBuffer())).toEqual(png());
    expect((await get('/v1/conversations?pinned=true')).conversations).toMatchObject([
      { id: 'files' },
    ]);
    expect(await found(bea, 'quarterly')).toEqual(['The quarterly chart']);

    // Her allowance spares the card.
    expect((await new TestChat(bea).say('log it')).text).toMatch(/^Told/);
    expect((await get('/v1/connections/desk')).accounts).toMatchObject([
      { name: 'work' },
      { name: 'home' },
    ]);
    const asHome = { path: '/mcp/desk/whoami', account: 'home' };
    expect(succeeded(await bea.request('POST', '/v1/invoke', asHome))).toMatchObject({
      account: 'home',
    });
    expect(JSON.stringify(succeeded(await bea.invoke('/api/stock/count')))).toContain('/count');

    const fay = await (await project.member('fay@example.com', { orgAdmin: true })).user();
    const [request] = succeeded(await fay.request('GET', '/v1/approvals')).approvals;
    succeeded(await fay.request('POST', `/v1/approvals/${request.id}`, { action: 'accept' }));
    await eventually(() =>
      expect(world.shop.executions.map(({ name }) => name)).toEqual(['log', 'refund']),
    );

    const client = new OAuthClient(stack.controlPlane.url, features.client.id);
    const { access_token } = succeeded(await client.refresh(features.client.refreshToken));
    expect(await statusAt(serverUrl(project), access_token)).toBe(200);

    const people = await project.request(
      'GET',
      '/scim/v2/Users?filter=externalId+eq+%22Cy%22',
      undefined,
      bearer(features.scimToken),
    );
    expect(JSON.stringify(people.body)).toContain('cy@example.com');
  },
  120_000,
);

test.each(globSync('test/upgrade/0.1.0*.sql', { cwd: root }))(
  'what %s holds in clear is sealed while it is served, and reads the same throughout',
  async (file) => {
    const dump = readFileSync(`${root}/${file}`, 'utf8');
    const database = await createDatabase();
    cleanUps.push(database.drop);
    const url = database.settings.database_url;
    await runSql(url, dump);
    // Enough for several batches, by count and by bytes. The claim holds the conversion back.
    await runSql(
      url,
      `SET search_path = public;
       INSERT INTO memories (org_id, project_id, user_id, text)
       SELECT org_id, project_id, user_id, 'Filler ' || repeat(md5(n::text), CASE WHEN n < 4 THEN 70000 ELSE 1 END)
       FROM generate_series(1, 1100) n, (SELECT * FROM memories LIMIT 1) first;
       INSERT INTO cards (org_id, project_id, user_id, fingerprint, kind, request, content, expires_at)
       SELECT org_id, project_id, user_id, repeat('d', 43), 'question', '{"message":"Which desk?"}',
         '{"desk":"The corner one"}', now() FROM memories LIMIT 1;
       INSERT INTO claims (key, owner, expires_at)
       VALUES ('content conversion', gen_random_uuid(), now() + interval '1 hour')`,
    );
    const clear = await runSql(
      url,
      `SELECT title AS text FROM conversations UNION SELECT input FROM runs UNION SELECT entries FROM run_writes
       UNION SELECT request FROM cards UNION SELECT content FROM cards UNION SELECT fingerprint FROM cards
       UNION SELECT key FROM runs WHERE kind <> 'turn' UNION SELECT left(text, 7) FROM memories`,
    );
    const texts = clear.flatMap(({ text }) => (text?.length > 6 ? text : []));
    // A row's text doubles its quotes and backslashes.
    const stored = async () => inClear((await allRows(stack)).replace(/(["\\])\1/g, '$1'), texts);

    const stack = await startStack({ database, env: { GANGWAY_MASTER_KEY: masterKey } });
    cleanUps.push(stack.stop);
    const project = Object.assign(
      new TestProject(stack),
      JSON.parse(dump.slice(3, dump.indexOf('\n'))),
    );
    const ann = await project.user('ann');
    const read = async () => {
      const { conversations } = (await ann.request('GET', '/v1/conversations')).body;
      const { memories } = await asRuntime(project).call('memories.list', {}, ann);
      const chats = conversations.map(({ id }) => new TestChat(ann, { id }).stored());
      return [await Promise.all(chats), memories.map(({ text }) => hashToken(text)).sort()];
    };
    const before = await read();
    expect([before[0].length > 0, before[1].length > 1100]).toEqual([true, true]);
    expect(await stored()).toEqual(texts);

    const release = () => stack.sql(`DELETE FROM claims WHERE key = 'content conversion'`);
    if (onPostgres) {
      // A row that is busy stops it partway, and there its control plane dies.
      const busy = new pg.Client(url);
      await busy.connect();
      cleanUps.push(() => busy.end());
      await busy.query('BEGIN; SELECT FROM memories ORDER BY id DESC LIMIT 1 FOR UPDATE');
      await release();
      await eventually(async () =>
        expect(await stack.sql('SELECT FROM memories WHERE clear_text IS NOT NULL')).toHaveLength(
          1,
        ),
      );
      expect(await read()).toEqual(before);
      await stack.controlPlane.kill('SIGKILL');
      await busy.query('COMMIT');
      await release();
      await stack.controlPlane.start();
    } else await release();

    await eventually(() => expect(stack.controlPlane.logs()).toContain('is now sealed'));
    expect(await stored()).toEqual([]);
    expect(await eventually(read)).toEqual(before);
  },
);
