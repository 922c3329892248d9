import { eventually } from '../harness/index.ts';
import { found, TestChat } from './chat-client.ts';
import { filePart } from './sample-files.ts';
import { providers, scene } from './scene.ts';
import { asRuntime } from '../store/as-runtime.ts';

test('a search finds whole words of titles, messages and answers, for their owner alone', async () => {
  const { chat, ann, project, model } = await scene({ script: ['The Straße is in 東京都.'] });
  await chat.say('Where is TRK-42?');
  model.script = ['Nowhere.'];
  await new TestChat(ann).say('Where else?');
  const first = ['Where is TRK-42?'];
  for (const [words, titles] of [
    ['WHERE', ['Where else?', ...first]],
    ['trk-42', first],
    ['where strasse', first],
    ['東京', first],
    ['stras', []],
    ['else strasse', []],
    ["%' \0", []],
  ])
    expect([words, await found(ann, words)]).toEqual([words, titles]);
  expect((await ann.request('GET', `/v1/conversations?search=${'x'.repeat(201)}`)).status).toBe(
    400,
  );

  const ben = await project.user('ben');
  await new TestChat(ben).say('Where else?');
  expect([await found(ben, 'strasse'), await found(ben, 'where')]).toEqual([[], ['Where else?']]);
  const stored = () =>
    project.stack.sql(
      'SELECT user_id, unnest(words || title_words)::text AS word FROM conversations WHERE user_id = ANY ($1)',
      [[ann.id, ben.id]],
    );
  const hashesOf = async ({ id }) =>
    new Set((await stored()).filter(({ user_id }) => user_id === id).map(({ word }) => word));
  const [ofAnn, ofBen] = [await hashesOf(ann), await hashesOf(ben)];
  expect([ofBen.size, ofBen.intersection(ofAnn).size]).toEqual([3, 0]);

  await ann.request('DELETE', chat.path);
  expect([await found(ann, 'strasse'), (await hashesOf(ann)).size]).toEqual([[], 3]);
});

test('a search keeps up with later turns, a turn that goes on, and a new title', async () => {
  const { chat, ann, model } = await scene({
    connector: 'security: {access: true, ask: [{names: [echo]}]}',
    script: [{ calls: [{ name: 'desk__echo' }] }, 'Finished.'],
  });
  const [card] = (await chat.say('Start')).data('approval');
  expect(await found(ann, 'finished')).toEqual([]);
  await chat.answer(card, 'accept');
  await chat.resume();
  expect(await found(ann, 'finished')).toEqual(['Start']);
  model.script = ['Yes.'];
  for (let turn = 0; turn < 22; turn++) await chat.say(`word${turn}`);
  await ann.request('PATCH', chat.path, { title: 'Alpha' });
  expect(await found(ann, 'alpha start word0 word18 word19 word21')).toEqual(['Alpha']);
  await ann.request('PATCH', chat.path, { title: 'Beta' });
  expect([await found(ann, 'alpha'), await found(ann, 'beta')]).toEqual([[], ['Beta']]);
});

test('a first search reads more conversations than it takes at once', async () => {
  const { ann, project } = await scene();
  const runtime = asRuntime(project);
  for (let n = 0; n < 55; n++)
    await runtime.turn(ann, `m${n}`, { id: `c${n}`, title: `Word${n}` }, '{"parts":[]}');
  expect([await found(ann, 'word0'), await found(ann, 'word54')]).toEqual([['Word0'], ['Word54']]);
});

test('a search finds an attachment by its name, and not by its content', async () => {
  const { chat, ann } = await scene();
  await chat.say('Add these up', [filePart('budget_q3.csv', 'text/csv', 'rent,900')]);
  for (const words of ['budget_q3.csv', 'budget'])
    expect(await found(ann, words)).toEqual(['Add these up']);
  expect(await found(ann, 'rent')).toEqual([]);
});

test('a conversation is pinned and unpinned', async () => {
  const { chat, ann } = await scene();
  await chat.say('One');
  await new TestChat(ann).say('Two');
  const pinned = async () =>
    (await ann.request('GET', '/v1/conversations?pinned=true')).body.conversations;
  await ann.request('PATCH', chat.path, { pinned: true });
  await chat.say('More');
  expect(await pinned()).toMatchObject([{ title: 'One', pinned: true }]);
  await ann.request('PATCH', chat.path, { pinned: false });
  expect([await pinned(), (await ann.request('PATCH', chat.path, {})).status]).toEqual([[], 400]);
});

describe('a generated title', () => {
  const long = 'Could you tell me which of our invoices are still unpaid?';
  const titled = async ({ user, path }: TestChat) =>
    (await user.request('POST', `${path}/title`)).body.title;

  test.each(providers)('is asked of %s once, and audited', async (provider) => {
    const { chat, model, project, ann } = await scene({ provider });
    model.titles = ['"Unpaid invoices."\n'];
    await chat.say(long);
    expect([await titled(chat), await titled(chat)]).toEqual([
      'Unpaid invoices',
      'Unpaid invoices',
    ]);
    const audited = `SELECT FROM audit_records WHERE user_id = $1 AND type = 'model' AND input_tokens > 0`;
    await eventually(async () =>
      expect(await project.stack.sql(audited, [ann.id])).toHaveLength(2),
    );
  });

  test('yields to a title that the person gives meanwhile, and can be turned off', async () => {
    const { chat, model, ann } = await scene();
    model.titles = () => ann.request('PATCH', chat.path, { title: 'Mine' }).then(() => 'Theirs');
    await chat.say(long);
    expect(await titled(chat)).toBe('Mine');

    const off = await scene({ files: { 'gangway.yaml': 'generated_titles: false' } });
    off.model.titles = ['Unwanted'];
    await off.chat.say(long);
    expect(await titled(off.chat)).toBe(long);
  });
});
