import { TestChat } from '../chat/chat-client.ts';
import { createProject } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { calls, startModel } from '../servers/model.ts';
import { connector, fn, model, offered, toolPaths } from './support.ts';

test('a memory belongs to one user, reaches their later chats, and can be deleted', async () => {
  const stand = await startModel(['Hello.']);
  const project = await createProject(model(stand.url));
  const [ann, ben] = await Promise.all([project.user('ann'), project.user('ben')]);
  const prompt = async (user) => {
    await new TestChat(user).say('Hi');
    return stand.requests.at(-1)!.system;
  };
  expect(await prompt(ann)).not.toContain('Likes tea.');
  await ann.invoke('/lib/gangway/ai/remember', { text: 'Likes tea.' });
  expect(await prompt(ann)).toContain('Likes tea.');
  expect(await prompt(ben)).not.toContain('Likes tea.');

  const [{ id, text }] = (await ann.request('GET', '/v1/memories')).body.memories;
  expect(text).toBe('Likes tea.');
  await ben.request('DELETE', `/v1/memories/${id}`);
  expect((await ann.request('GET', '/v1/memories')).body.memories).toHaveLength(1);
  expect((await ann.request('DELETE', `/v1/memories/${id}`)).status).toBe(204);
  expect(await prompt(ann)).not.toContain('Likes tea.');
  await stand.close();
});

test('planning tools of every kind go only to agents with task_creation_enabled', async () => {
  const server = await startMcpServer({ tools: [{ name: 'add_task' }, { name: 'search' }] });
  const stand = await startModel(calls('plan__create', { steps: ['Look', 'Leap'] }));
  const project = await createProject({
    ...model(stand.url),
    ...connector('todo', server.url, { categories: { add_task: 'planning' } }),
    ...fn('app/schedule', 'export default () => 1', { category: 'planning' }),
    'agents/planner.yaml': 'type: agent\ntask_creation_enabled: true',
    'agents/plain.yaml': 'type: agent\ntask_creation_enabled: false',
  });
  const ann = await project.user('ann');
  await offered(ann, '/mcp/todo/search');
  const plain = await toolPaths(ann, 'plain');
  expect((await toolPaths(ann, 'planner')).filter((path) => !plain.includes(path))).toEqual([
    '/lib/gangway/plan/create',
    '/lib/gangway/plan/update',
    '/lib/app/schedule',
    '/mcp/todo/add-task',
  ]);

  const reply = await new TestChat(ann, { agent: 'planner' }).say('Plan it.');
  expect(reply.data('plan')).toEqual([
    { items: ['Look', 'Leap'].map((title) => ({ title, status: 'pending' })) },
  ]);
  await Promise.all([server.close(), stand.close()]);
});
