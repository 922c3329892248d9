import { Chat } from '@ai-sdk/react';
import { RuntimeClient } from '#client';
import { GangwayTransport } from '../../libs/client/src/react/gangway-transport.ts';
import { createProject } from '../harness/index.ts';
import { expectSame, forAnyArguments } from '../runtime/any-json.ts';
import { startEchoServer } from '../servers/echo.ts';
import { calls, type Script, startModel } from '../servers/model.ts';
import { connectorFile, listed, modelFile } from './scene.ts';

const providers = ['openai_compatible', 'anthropic', 'openai', 'google', 'bedrock'];
const id = '9007199254740993';

let server, model, client;

beforeAll(async () => {
  const properties = { choice: { enum: [JSON.rawJSON(id)] } };
  [server, model] = await Promise.all([
    startEchoServer({ type: 'object', properties, additionalProperties: true }),
    startModel(),
  ]);
  const files = { 'connectors/desk.yaml': connectorFile(server.url) };
  for (const provider of providers) {
    files[`models/${provider}.yaml`] = modelFile(model.url, provider);
    files[`agents/${provider}.yaml`] = `type: agent\nmodel: ${provider}`;
  }
  const project = await createProject(files);
  await listed(await project.user('ann'));
  // A user for each chat, to stay under the limit on one user's messages.
  let users = 0;
  client = () => {
    const request = { external_user_id: `user-${users++}` };
    return new RuntimeClient({ getToken: async () => (await project.requestToken(request)).body });
  };
});

afterAll(() => Promise.all([server.close(), model.close()]));

async function chatWith(agent: string, script: Script) {
  server.received.length = 0;
  model.script = script;
  const own = client();
  const chat = new Chat({ transport: new GangwayTransport(own, { agent }) });
  await chat.sendMessage({ text: 'Go' });
  expect([chat.error, chat.lastMessage.metadata.status]).toEqual([undefined, 'done']);
  return [chat.lastMessage, (await own.conversation(chat.id)).messages.at(-1)];
}

test('arguments that a server gives as an object, not as text, keep their digits too', async () => {
  const args = { choice: JSON.rawJSON(id) };
  const tool_calls = [{ id: 'a', function: { name: 'desk__echo', arguments: args } }];
  const chunk = { choices: [{ delta: { tool_calls }, finish_reason: 'tool_calls' }] };
  const headers = { 'content-type': 'text/event-stream' };
  const body = `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`;
  await chatWith('openai_compatible', [{ status: 200, headers, body }, 'Done.']);
  expectSame(server.received, [args]);
});

describe.each(providers)('through %s', (agent) => {
  test('any JSON from the model reaches the server, the page and the store unchanged', () =>
    forAnyArguments(6, async (args) => {
      const messages = await chatWith(agent, calls('desk__echo', args));
      expectSame(server.received, [args]);
      for (const { parts } of messages) {
        const { input, output } = parts.find(({ type }) => type === 'dynamic-tool');
        expectSame([input, output.structuredContent], [args, args]);
      }
    }));

  test("the model reads a 64-bit id whole in the tool's schema, its own call and the result", async () => {
    await chatWith(agent, calls('desk__echo', { choice: JSON.rawJSON(id) }));
    const sent = JSON.stringify(model.requests.at(-1).body);
    // The schemas of two tools hold it.
    expect(sent.match(/900719925474099\d/g)).toEqual([id, id, id, id]);
  });
});
