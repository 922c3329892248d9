import { createProject } from '../harness/index.ts';
import { startAimock } from '../servers/aimock.ts';
import { startEverything } from '../servers/everything.ts';
import { TestChat } from './chat-client.ts';
import { connectorFile, listed, modelFile } from './scene.ts';

const basePaths = {
  openai_compatible: '/v1',
  anthropic: '',
  openai: '/v1',
  google: '/v1beta',
  bedrock: '',
};
const providers = Object.keys(basePaths);

let aimock, everything, user;

beforeAll(async () => {
  [aimock, everything] = await Promise.all([startAimock(), startEverything()]);
  const answered = ({ messages }) =>
    messages.at(-1).role === 'tool' && messages.at(-1).content.includes('is 42');
  aimock.mock.on({ predicate: answered }, { content: 'The sum is 42.' });
  aimock.mock.on(
    { userMessage: 'Add 40 and 2' },
    {
      toolCalls: [{ name: 'everything__get_sum', arguments: '{"a":40,"b":2}' }],
      finishReason: 'stop',
    },
  );
  const files = { 'connectors/everything.yaml': connectorFile(everything.url) };
  for (const [provider, path] of Object.entries(basePaths)) {
    files[`models/${provider}.yaml`] = modelFile(aimock.url + path, provider);
    files[`agents/${provider}.yaml`] = `type: agent\nmodel: ${provider}`;
  }
  files['models/default.yaml'] = files['models/anthropic.yaml'];
  user = await (await createProject(files)).user('ann');
  await listed(user);
});

afterAll(() => Promise.all([aimock.close(), everything.close()]));

// One conversation, so each provider also reads the history that the others wrote.
test.each(providers)('a chat calls server-everything through %s', async (agent) => {
  const reply = await new TestChat(user, { id: 'shared', agent }).say('Add 40 and 2');
  expect(reply).toMatchObject({ status: 'done', text: 'The sum is 42.' });
  expect(reply.calls).toMatchObject([{ title: 'get-sum', state: 'output-available' }]);
  const { messages } = aimock.mock.getLastRequest().body;
  expect(messages.filter(({ role }) => role === 'tool')).toHaveLength(providers.indexOf(agent) + 1);
});
