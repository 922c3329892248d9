import { createProject, oneSecond } from '../harness/index.ts';
import { answerCard, connector, model } from '../runtime/support.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';
import { TestChat } from './chat-client.ts';
import { closing, listed } from './scene.ts';

async function mailThenPost() {
  const inbox = { name: 'inbox', annotations: { readOnlyHint: true } };
  const mail = closing(await startMcpServer({ tools: [inbox] }));
  const web = closing(await startMcpServer({ tools: [{ name: 'post' }] }));
  const stand = closing(
    await startModel(({ step, call }) =>
      step < 2 ? { calls: [call(['inbox', 'post'][step], {})] } : 'Done.',
    ),
  );
  const files = (moved?: string, keys = {}) => {
    const at = (slug, { url }) => connector(slug, slug === moved ? `${url}?other` : url, keys);
    return { ...model(stand.url), ...at('mail', mail), ...at('web', web) };
  };
  const project = await createProject(files());
  const user = await project.user('ann');
  await listed(user);
  const chat = new TestChat(user);
  const [card] = (await chat.say('Go')).data('approval');
  const edit = async (...change: Parameters<typeof files>) => {
    await project.deploy(files(...change));
    await oneSecond();
    await listed(user);
  };
  return { web, user, chat, card, edit };
}

test.each(['web', 'mail'])('an allowance ends when %s gets another address', async (moved) => {
  const { web, user, card, edit } = await mailThenPost();
  await user.request('POST', `/v1/cards/${card.id}`, { action: 'accept', remember: 'always' });
  await edit(undefined, { display_name: 'Renamed' });
  expect((await new TestChat(user).say('Go')).status).toBe('done');
  await edit(moved);
  expect((await new TestChat(user).say('Go')).status).toBe('waiting');
  expect(web.executions).toHaveLength(1);
});

test('an approval that is not yet used does not go to the new address', async () => {
  const { web, user, chat, card, edit } = await mailThenPost();
  await answerCard(user, card.id);
  await edit('web');
  expect((await chat.resume()).data('approval')).toMatchObject([{ state: 'cancelled' }]);
  expect(web.executions).toEqual([]);
});
