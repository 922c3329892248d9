import {
  createProject,
  eventually,
  type Files,
  type Stack,
  type TestUser,
} from '../harness/index.ts';
import { type McpServerOptions, startMcpServer } from '../servers/mcp-server.ts';
import { type Script, startModel } from '../servers/model.ts';
import { TestChat } from './chat-client.ts';

const open: { close(): unknown }[] = [];

afterEach(() => Promise.all(open.splice(0).map((server) => server.close())));

/** Closes a server when the test ends. */
export function closing<Server extends { close(): unknown }>(server: Server): Server {
  open.push(server);
  return server;
}

export const providers = ['openai_compatible', 'anthropic', 'openai', 'google', 'bedrock'];

/** Trusted, so that a script can make one call after another. The guard has tests of its own. */
export function connectorFile(url: string, more = ''): string {
  return `type: connector\ndriver: mcp\nurl: ${url}\ntrust: {content: true}\n${more}`;
}

export function modelFile(url: string, provider = 'openai_compatible', more = ''): string {
  return `type: model\nprovider: ${provider}\nmodel: scripted\nbase_url: ${url}\napi_key: test-key\n${more}`;
}

/** Waits until no server that the user sees is still being listed. */
export function listed(user: TestUser, runtime?: { url: string }) {
  return eventually(async () => {
    const list = await user.tools(undefined, { runtime });
    expect(list.servers.map(({ status }) => status)).not.toContain('listing');
    return list;
  });
}

/** An answer that stops after its first words, until `release` is called. */
export function heldAnswer() {
  const { promise, resolve } = Promise.withResolvers<void>();
  async function* text() {
    yield 'First, ';
    await promise;
    yield 'then the rest.';
  }
  return { reply: () => ({ text: text() }), release: resolve };
}

interface SceneOptions extends McpServerOptions {
  script?: Script;
  provider?: string;
  /** More lines of the model's file. */
  model?: string;
  /** More lines of the connector's file. */
  connector?: string;
  /** The lines of the default agent's file. */
  agent?: string;
  files?: Files;
  stack?: Stack;
}

/** A project with a scripted model and the server `desk`, and a chat of its user Ann. */
export async function scene({
  script,
  provider,
  model: modelLines,
  connector,
  agent,
  files: more,
  stack,
  ...options
}: SceneOptions = {}) {
  const mcp = closing(await startMcpServer({ tools: [{ name: 'echo' }], ...options }));
  const model = closing(await startModel(script));
  const files = {
    'models/default.yaml': modelFile(model.url, provider, modelLines),
    'connectors/desk.yaml': connectorFile(mcp.url, `display_name: Help Desk\n${connector ?? ''}`),
    ...(agent && { 'agents/analyst.yaml': `type: agent\n${agent}` }),
    ...more,
  };
  const project = await createProject(files, { stack });
  const ann = await project.user('ann', { email: 'ann@example.com', name: 'Ann' });
  await listed(ann);
  return { mcp, model, files, project, ann, chat: new TestChat(ann) };
}
