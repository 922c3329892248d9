import { globSync, readFileSync } from 'node:fs';
import { TestChat } from '../../chat/chat-client.ts';
import { runSql } from '../../harness/database.ts';
import { createDatabase, eventually, root, startStack, TestProject } from '../../harness/index.ts';
import { masterKey } from '../world.ts';
import { payment, startWorld } from './world.ts';

const cleanUps = [];
afterEach(async () => {
  while (cleanUps.length) await cleanUps.pop()();
});

/** As if the upgrade came a moment after the fixture was made. */
const justNow = `
  UPDATE public.cards SET expires_at = now() + interval '15 minutes';
  UPDATE public.runs SET created_at = now(), updated_at = now();
  UPDATE public.conversations SET updated_at = now();`;

test.each(globSync('test/upgrade/unfinished/*.sql', { cwd: root }))(
  'the turn and the flow run that wait in %s go on, and repeat no call',
  async (file) => {
    const dump = readFileSync(`${root}/${file}`, 'utf8');
    const { mcp, model, close } = await startWorld();
    const database = await createDatabase();
    cleanUps.push(close, database.drop);
    await runSql(database.settings.database_url, dump + justNow);
    const stack = await startStack({ database, env: { GANGWAY_MASTER_KEY: masterKey } });
    cleanUps.push(stack.stop);
    const facts = JSON.parse(dump.slice(3, dump.indexOf('\n')));
    const ann = await Object.assign(new TestProject(stack), facts).user('ann');
    const ran = () => mcp.executions.splice(0).map((call) => [call.name, call.arguments]);

    const chat = new TestChat(ann, { id: 'waiting' });
    const [question, reply] = (await chat.stored()).messages;
    expect(question.parts).toEqual([{ type: 'text', text: 'Reserve it.\nThen pay.' }]);
    // A tab that was open throughout still holds the message as it sent it.
    chat.chat.messages = [payment, reply];
    await chat.answer(chat.reply.data('approval')[0], 'accept');
    expect(await chat.resume()).toMatchObject({ status: 'done', text: 'Paid.' });
    expect(ran()).toEqual([['pay', { amount: 5 }]]);
    expect(model.requests[0]!.called).toEqual(['shop__reserve', 'shop__pay']);

    const headers = { 'idempotency-key': 'order' };
    const { body: run } = await ann.request('POST', '/v1/flows/order/runs', {}, { headers });
    await chat.answer(run.cards[0], 'accept');
    const read = async () => (await ann.request('GET', `/v1/flows/order/runs/${run.id}`)).body;
    // The last step takes the agent's answer, so the guard holds it.
    await eventually(async () => expect((await read()).cards).toMatchObject([{ name: 'ship' }]));
    await chat.answer((await read()).cards[0], 'accept');
    await eventually(async () => expect((await read()).status).toBe('done'));
    expect(ran()).toEqual([
      ['pay', { amount: 5 }],
      ['ship', { note: 'Paid.' }],
    ]);

    model.script = ['Welcome back.'];
    expect((await chat.say('Thanks')).text).toBe('Welcome back.');
    expect(model.refusals).toEqual([]);
  },
);
