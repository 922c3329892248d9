import { oneSecond } from '../harness/index.ts';
import { followingLink, library } from '../servers/library.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { auditedCalls, connector } from '../runtime/support.ts';
import { TestChat } from './chat-client.ts';
import { closing, listed, scene } from './scene.ts';

test('a model reads what a result links to, as untrusted text, and nothing else', async () => {
  const resources = { 'file:///report': { text: 'Sales rose.' }, 'file:///pay': { text: 'Pay.' } };
  const link = { type: 'resource_link', name: 'Report', uri: 'file:///report' };
  const shelf = closing(
    await startMcpServer({
      tools: [{ name: 'find', handler: () => ({ content: [link] }) }],
      intercept: library({ resources }),
    }),
  );
  const { chat, model, project, ann, files } = await scene({
    files: connector('shelf', shelf.url),
    agent: 'tools: [/mcp/shelf/find]',
    script: followingLink('find'),
  });
  await listed(ann);
  const reads = () => shelf.requests.filter(({ rpc }) => rpc === 'resources/read');

  const reply = await chat.say('Read the report.');
  expect(reply.text).toMatch(/^<untrusted>\n.*file:\/\/\/report.*\nSales rose\.\n<\/untrusted>$/);
  expect(reply.data('call').at(-1)).toMatchObject({ name: 'resources/read', state: 'done' });
  expect(model.requests.at(-1)!.tools).toEqual(model.requests[0]!.tools);
  expect(await auditedCalls(project, ann, 1, '/mcp/shelf/resources/read')).toMatchObject([
    { door: 'chat', connector: 'shelf', outcome: 'ok' },
  ]);

  model.script = followingLink('find', 'file:///pay');
  expect((await new TestChat(ann).say('Read the pay.')).text).toContain('has no such link');

  const security = { access: true, exclude: [{ if: true, names: ['resources/read'] }] };
  await project.deploy({ ...files, ...connector('shelf', shelf.url, { security }) });
  await oneSecond();
  model.script = followingLink('find');
  expect((await new TestChat(ann).say('Read the report.')).text).toContain('There is no tool');
  expect(reads()).toHaveLength(1);
});
