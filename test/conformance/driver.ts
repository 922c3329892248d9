import assert from 'node:assert/strict';
import { TestChat } from '../chat/chat-client.ts';
import { connect, embedding } from '../credentials/connect.ts';
import { createProject, eventually, type Stack, type TestUser } from '../harness/index.ts';

export interface Scenario {
  name: string;
  serverUrl: string;
  context: {
    client_id?: string;
    client_secret?: string;
    private_key_pem?: string;
    toolCalls?: { name: string; arguments: object }[];
  };
}

/** Questions are put to a person, so these go through the chat. The others use invoke. */
const asksQuestions = ['elicitation-sep1034-client-defaults', 'sep-2322-client-request-state'];

/** The suite knows one metadata document, which Gangway does not host. An admin can name it. */
const suiteClientId = 'https://conformance-test.local/client-metadata.json';

/** More than the suite allows, so that it is Gangway which has to stop asking. */
const maxConsents = 5;

function connector({ name, serverUrl, context }: Scenario): object {
  const base = { type: 'connector', driver: 'mcp', url: serverUrl, connect_timeout: '60s' };
  if (!name.startsWith('auth/')) return base;
  return {
    ...base,
    auth: name.includes('client-credentials') ? 'client_credentials' : 'oauth',
    oauth_client_id: name === 'auth/basic-cimd' ? suiteClientId : context.client_id,
    oauth_client_secret: context.client_secret,
    oauth_private_key: context.private_key_pem,
  };
}

/** The suite's authorization servers approve at once, and redirect back. */
async function approve(authorizationUrl: string): Promise<string> {
  const response = await fetch(authorizationUrl, { redirect: 'manual' });
  return response.headers.get('location') ?? assert.fail(await response.text());
}

function sampleArguments({ properties = {} }): object {
  const samples = { string: 'sample', number: 2, integer: 2, boolean: true };
  return Object.fromEntries(
    Object.entries<{ type: string }>(properties).map(([name, { type }]) => [name, samples[type]]),
  );
}

/** The model calls the tool that the message names. Each form is accepted as it stands. */
async function callInChat(user: TestUser, tool: string): Promise<void> {
  const chat = new TestChat(user);
  let ended = false;
  const said = chat.say(tool).finally(() => (ended = true));
  const pending = () => chat.reply.data('question').find(({ state }) => state === 'pending');
  await eventually(() => assert(ended || pending()), { timeoutMs: 60_000 });
  if (pending()) await chat.answer(pending(), 'accept', {});
  await said;
  if (pending()) await chat.resume();
  assert.equal(chat.reply.calls[0]?.state, 'output-available', JSON.stringify(chat.reply));
}

/** Calls each tool once. False if the user has to connect first. */
async function useTools(user: TestUser, { name, context }: Scenario): Promise<boolean> {
  const { tools, servers } = await eventually(
    async () => {
      const list = await user.tools();
      assert.notEqual(list.servers[0]?.status ?? 'listing', 'listing');
      return list;
    },
    { timeoutMs: 60_000, intervalMs: 250 },
  );
  if (['not_connected', 'needs_reconnect'].includes(servers[0].status)) return false;
  assert.equal(servers[0].status, 'connected');

  for (const tool of tools.filter(({ path }) => path.startsWith('/mcp/'))) {
    if (asksQuestions.includes(name)) {
      await callInChat(user, tool.name);
      continue;
    }
    const given = context.toolCalls?.find((call) => call.name === tool.name)?.arguments;
    const { status, body } = await user.invoke(
      tool.path,
      given ?? sampleArguments(tool.inputSchema),
    );
    if (body.error?.code === 'authorization_required') return false;
    assert.equal(status, 200, JSON.stringify(body));
  }
  return true;
}

/** Does what an admin and a user would do: adds the connector, connects when asked, calls the tools. */
export async function drive(scenario: Scenario, stack: Stack, modelUrl: string): Promise<void> {
  const model = {
    type: 'model',
    provider: 'openai_compatible',
    model: 'scripted',
    base_url: modelUrl,
  };
  const files = {
    ...embedding,
    'connectors/suite.yaml': JSON.stringify(connector(scenario)),
    'models/default.yaml': JSON.stringify(model),
  };
  const project = await createProject(files, { stack });
  const user = await project.user('ann');
  const connectedAt = async () => (await user.tools()).servers[0].grant?.connectedAt;
  for (let consents = 0; !(await useTools(user, scenario)); consents++) {
    assert(consents < maxConsents, 'The user is asked to connect again and again.');
    const before = await connectedAt();
    await connect(user, 'suite', approve);
    await eventually(async () => assert.notEqual(await connectedAt(), before));
  }
  // The suite waits for every connection to close, and a session keeps its stream open.
  await project.deploy({});
}
