import { globSync, readFileSync } from 'node:fs';
import { TestChat } from '../chat/chat-client.ts';
import { runSql } from '../harness/database.ts';
import { createDatabase, root, startStack, TestProject } from '../harness/index.ts';
import { account, masterKey, startWorld } from './world.ts';

const cleanUps = [];
afterEach(async () => {
  while (cleanUps.length) await cleanUps.pop()();
});

test.each(globSync('test/upgrade/*.sql', { cwd: root }))(
  '%s opens whole',
  async (file) => {
    const dump = readFileSync(`${root}/${file}`, 'utf8');
    const world = await startWorld();
    const database = await createDatabase();
    cleanUps.push(world.close, database.drop);
    await runSql(database.settings.database_url, dump);
    const stack = await startStack({ database, env: { GANGWAY_MASTER_KEY: masterKey } });
    cleanUps.push(stack.stop);
    const project = Object.assign(
      new TestProject(stack),
      JSON.parse(dump.slice(3, dump.indexOf('\n'))),
    );
    const ann = await project.user('ann');
    const chat = new TestChat(ann, { id: 'stored' });

    const [question, answer] = (await chat.stored()).messages;
    expect(question.parts).toMatchObject([{ text: 'Who am I?' }]);
    expect(answer.parts).toContainEqual(
      expect.objectContaining({
        output: expect.objectContaining({ content: [{ type: 'text', text: account }] }),
      }),
    );

    // The server no longer knows the stored access token, so this takes the sealed refresh token.
    expect((await chat.say('And now?')).text).toContain(account);
    expect(world.provider.mcp.executions).toMatchObject([
      { headers: { 'x-region': 'sealed-region' } },
    ]);
    const request = world.model.requests.at(-1);
    expect(request.headers.authorization).toBe('Bearer typed-in-key');
    expect(JSON.stringify(request.body.messages)).toMatch(/Works on billing[^]*Who am I\?/);
    expect((await ann.invoke('/mcp/desk/write')).status).toBe(404);
  },
  120_000,
);
