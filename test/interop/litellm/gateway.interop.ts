import { TestChat } from '../../chat/chat-client.ts';
import { connectorFile, listed } from '../../chat/scene.ts';
import { createProject } from '../../harness/index.ts';
import { startMcpServer } from '../../servers/mcp-server.ts';
import { scriptedSummary, startModel } from '../../servers/model.ts';
import { startLlama } from '../llama-cpp/party.ts';
import { startSteering } from '../llama-cpp/steering.ts';
import { startLiteLlm } from './party.ts';

const key = 'sk-gateway-key-of-this-test';
const servers = [];
let claude, gateway, mcp;

async function kept(starting) {
  servers.push(await starting);
  return servers.at(-1);
}

beforeAll(async () => {
  const llama = await kept(startLlama(8192));
  const steered = await kept(startSteering(llama.url, ['desk__echo'], 'Hello, the tool'));
  claude = await kept(startModel());
  mcp = await kept(startMcpServer({ tools: [{ name: 'echo' }] }));
  gateway = await kept(
    startLiteLlm(key, {
      smol: { model: 'hosted_vllm/smol', api_base: steered.url },
      claude: { model: 'anthropic/claude-sonnet-5-6', api_base: new URL(claude.url).origin },
    }),
  );
});

afterAll(() => Promise.all(servers.map((server) => server.close())));

beforeEach(() => {
  Object.assign(claude, { window: undefined, requests: [], refusals: [] });
  mcp.executions.length = 0;
});

describe.each(['openai_compatible', 'anthropic'])('through provider: %s', (provider) => {
  async function chatWith(model, tools = '[/mcp/desk/*]') {
    const project = await createProject({
      'models/default.yaml': `type: model\nprovider: ${provider}\nmodel: ${model}\nbase_url: ${gateway.url}\napi_key: ${key}`,
      'connectors/desk.yaml': connectorFile(mcp.url),
      'agents/analyst.yaml': `type: agent\ntools: ${tools}`,
    });
    const ann = await project.user('ann');
    await listed(ann);
    return new TestChat(ann);
  }

  test('a real model calls a tool and answers', async () => {
    const reply = await (await chatWith('smol')).say('Call the echo tool, then say hello.');
    expect(reply).toMatchObject({ status: 'done', text: expect.stringMatching(/\w/) });
    expect(mcp.executions).toMatchObject([{ name: 'echo' }]);
  });

  test("Claude's thinking comes back to it as it was signed, in this turn and the next", async () => {
    claude.script = ({ step, call }) =>
      step === 0 ? { reasoning: 'I need the desk.', calls: [call('echo')] } : 'Done.';
    const chat = await chatWith('claude');
    for (const message of ['Echo', 'Again']) {
      expect(await chat.say(message)).toMatchObject({ status: 'done', text: 'Done.' });
    }
    expect(claude.refusals).toEqual([]);
    expect(claude.requests.at(-1).reasoning).toEqual(['I need the desk.', '', 'I need the desk.']);
  });

  test("a conversation goes on after Claude's overflow, in the gateway's wording", async () => {
    claude.window = 3000;
    claude.script = ({ isSummary }) => (isSummary ? scriptedSummary : 'Noted.');
    const chat = await chatWith('claude', '[]');
    for (let day = 1; day <= 10; day++) {
      const reply = await chat.say(`Day ${day}: ${'The ferry left on time. '.repeat(70)}`);
      expect(reply).toMatchObject({ status: 'done', text: 'Noted.' });
    }
    expect(claude.refusals).toContainEqual(expect.stringContaining('prompt is too long'));
  });
});
