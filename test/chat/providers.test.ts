import { createProject } from '../harness/index.ts';
import { startAimock } from '../servers/aimock.ts';
import { startEverything } from '../servers/everything.ts';
import { startModel } from '../servers/model.ts';
import { TestChat } from './chat-client.ts';
import { connectorFile, listed, modelFile } from './scene.ts';

const aimockPaths = {
  openai_compatible: '/v1',
  anthropic: '',
  openai: '/v1',
  google: '/v1beta',
  bedrock: '',
};
const providers = Object.keys(aimockPaths);

async function startDoubles() {
  const model = await startModel(({ step, call, results }) =>
    step === 0
      ? { reasoning: 'I should add.', calls: [call('get_sum', { a: 40, b: 2 })] }
      : `The sum ${/is \d+/.exec(results[0])}.`,
  );
  return { ...model, urlFor: () => model.url, lastMessages: () => model.requests.at(-1).messages };
}

/** A second opinion, from a mock that others wrote. */
async function startTheirMock() {
  const { mock, url, close } = await startAimock();
  const answered = ({ messages }) =>
    messages.at(-1).role === 'tool' && messages.at(-1).content.includes('is 42');
  mock.on({ predicate: answered }, { content: 'The sum is 42.' });
  mock.on(
    { userMessage: 'Add 40 and 2' },
    {
      toolCalls: [{ name: 'everything__get_sum', arguments: '{"a":40,"b":2}' }],
      finishReason: 'stop',
    },
  );
  const urlFor = (provider) => url + aimockPaths[provider];
  return { urlFor, lastMessages: () => mock.getLastRequest().body.messages, refusals: [], close };
}

let everything;

beforeAll(async () => (everything = await startEverything()));
afterAll(() => everything.close());

describe.each([
  ['the doubles', startDoubles],
  ['aimock', startTheirMock],
])('on %s', (_, start) => {
  let server, user;

  beforeAll(async () => {
    server = await start();
    const files = { 'connectors/everything.yaml': connectorFile(everything.url) };
    for (const provider of providers) {
      files[`models/${provider}.yaml`] = modelFile(server.urlFor(provider), provider);
      files[`agents/${provider}.yaml`] = `type: agent\nmodel: ${provider}`;
    }
    files['models/default.yaml'] = files['models/anthropic.yaml'];
    user = await (await createProject(files)).user('ann');
    await listed(user);
  });

  afterAll(() => server.close());

  // One conversation, so each provider also reads the history that the others wrote.
  test.each(providers)('a chat calls server-everything through %s', async (agent) => {
    const reply = await new TestChat(user, { id: 'shared', agent }).say('Add 40 and 2');
    expect(server.refusals).toEqual([]);
    expect(reply).toMatchObject({ status: 'done', text: 'The sum is 42.' });
    expect(reply.calls).toMatchObject([{ title: 'get-sum', state: 'output-available' }]);
    const results = server.lastMessages().filter(({ role }) => role === 'tool');
    expect(results).toHaveLength(providers.indexOf(agent) + 1);
  });
});
