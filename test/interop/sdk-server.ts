// What a connector must do, whichever SDK its server is written on. Each party has the same server.
import { TestChat } from '../chat/chat-client.ts';
import { createProject, eventually, type TestUser } from '../harness/index.ts';
import { connector, mcpServer, model, modernClient, offered } from '../runtime/support.ts';
import { startModel } from '../servers/model.ts';
import { followingLink } from '../servers/library.ts';

export function worksAsConnector(start: () => Promise<{ url: string; close(): Promise<void> }>) {
  const open: { close(): unknown }[] = [];
  let ann: TestUser;
  let client: Awaited<ReturnType<typeof modernClient>>;

  beforeAll(async () => {
    const [server, scripted] = await Promise.all([start(), startModel(followingLink('find_note'))]);
    open.push(server, scripted);
    const project = await createProject({
      ...model(scripted.url),
      ...connector('notes', new URL('/mcp', server.url).href),
      ...mcpServer('team', ['/mcp/notes/*'], { resources: ['notes'], prompts: ['notes'] }),
    });
    ann = await project.user('ann');
    await offered(ann, '/mcp/notes/add');
    open.unshift((client = await modernClient(`${ann.runtimeUrl}/mcp/team`, ann.token)));
  });
  afterAll(async () => {
    for (const one of open) await one.close();
  });

  test('its tools are listed and called', async () => {
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(['add', 'count', 'fail', 'find_note', 'touch']);
    const { body } = await ann.invoke('/mcp/notes/add', { a: 2, b: 3 });
    expect(body).toMatchObject({ isError: false, structuredContent: { sum: 5 } });
    expect((await ann.invoke('/mcp/notes/add', { a: 'two' })).body.isError).toBe(true);
    expect((await ann.invoke('/mcp/notes/fail')).body.isError).toBe(true);
  });

  test('its progress reaches a client', async () => {
    const steps: number[] = [];
    await client.callTool(
      { name: 'count' },
      { onprogress: ({ progress }) => steps.push(progress) },
    );
    expect(steps).toEqual([1, 2]);
  });

  test('its resources, templates, prompts and completions are served', async () => {
    expect((await client.listResources()).resources).toMatchObject([{ uri: 'note://index' }]);
    const [{ uriTemplate }] = (await client.listResourceTemplates()).resourceTemplates;
    const { contents } = await client.readResource({ uri: uriTemplate.replace('{name}', 'trip') });
    expect(contents).toMatchObject([{ text: 'The note trip.' }]);
    await expect(client.readResource({ uri: 'note://absent' })).rejects.toThrow('not found');

    expect((await client.listPrompts()).prompts).toMatchObject([{ name: 'greet' }]);
    const { messages } = await client.getPrompt({ name: 'greet', arguments: { name: 'Ann' } });
    expect(messages).toEqual([{ role: 'user', content: { type: 'text', text: 'Greet Ann.' } }]);
    const { completion } = await client.complete({
      ref: { type: 'ref/resource', uri: uriTemplate },
      argument: { name: 'name', value: 'pl' },
    });
    expect(completion.values).toEqual(['plan']);
  });

  test('news of a changed resource reaches a client', async () => {
    const heard: string[] = [];
    client.setNotificationHandler('notifications/resources/updated', ({ params }) => {
      heard.push(params.uri);
    });
    await client.listen({ resourceSubscriptions: ['note://index'] });
    // Gangway subscribes at the server a moment after it has answered the client.
    await eventually(async () => {
      await client.callTool({ name: 'touch' });
      expect(heard).toContain('note://index');
    });
  });

  test('a model reads the resource that a result links to', async () => {
    expect((await new TestChat(ann).say('Read the plan.')).text).toContain('The note plan.');
  });
}
