import { TestChat } from '../chat/chat-client.ts';
import { filePart } from '../chat/sample-files.ts';
import { listed } from '../chat/scene.ts';
import { createProject, type Stack, succeeded, TestUser } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { calls, startModel } from '../servers/model.ts';

/** In everything that only the owner may read. */
export const mark = 'owners-eyes-only';

/** A member's token for every door of a runtime. */
export async function everyDoor(project, headers): Promise<TestUser> {
  const { createPersonalToken } = await project.graphql(
    'mutation ($project: String!) { createPersonalToken(project: $project, input: { name: "all", scopes: [chat, invoke, mcp] }) { secret } }',
    {},
    headers,
  );
  return new TestUser({
    access_token: createPersonalToken.secret,
    runtime_url: project.stack.runtime.url,
  });
}

/** An organisation whose admin has one of each thing that a route can name. */
export async function createOwner(stack: Stack) {
  const mcp = await startMcpServer({
    tools: [{ name: 'wipe', annotations: { destructiveHint: true } }],
  });
  const model = await startModel(calls('wipe', { note: mark }));
  const project = await createProject(
    {
      'models/default.yaml': `type: model\nprovider: openai_compatible\nmodel: scripted\nbase_url: ${model.url}`,
      'connectors/shared.yaml': `type: connector\ndriver: mcp\nurl: ${mcp.url}\n# ${mark}`,
      'flows/shared.yaml': 'type: flow\nsteps:\n  - id: wipe\n    tool: /mcp/shared/wipe',
      'mcp_servers/shared.yaml': 'type: mcp_server\ntools: [/mcp/shared/*]',
    },
    { stack, slug: 'owned' },
  );
  const admin = await project.member(`${mark}@example.com`, { orgAdmin: true });
  const user = await everyDoor(project, admin.headers);
  await listed(user);
  const chat = new TestChat(user);
  const [card] = (await chat.say(mark, [filePart('note.txt', 'text/plain', mark)])).data(
    'approval',
  );
  succeeded(await user.invoke('/lib/gangway/ai/remember', { text: mark }));
  const run = succeeded(
    await user.request('POST', '/v1/flows/shared/runs?wait=30', { input: { note: mark } }),
  );
  const other = new TestChat(user);
  const [lasting] = (await other.say(mark)).data('approval');
  const answer = { action: 'accept', remember: 'conversation' };
  succeeded(await user.request('POST', `/v1/cards/${lasting.id}`, answer));
  const { allowances } = succeeded(await user.request('GET', '/v1/allowances'));
  const { memories } = succeeded(await user.request('GET', '/v1/memories'));
  const { myTokens } = await project.graphql('{ myTokens { nodes { id } } }', {}, admin.headers);

  const ids = {
    conversations: chat.chat.id,
    chat: chat.chat.id,
    attachments: (await chat.stored()).messages[0].parts[0].url.split('/').at(-1),
    cards: card.id,
    allowances: allowances[0].id,
    memories: memories[0].id,
    runs: run.id,
  };
  const tables = await stack.sql(
    `SELECT table_name AS name FROM information_schema.columns WHERE table_schema = 'public' AND column_name = 'user_id'`,
  );
  /** The organisation, its resources, and every row of the admin's but the records of what they did. */
  const rows = async () => {
    const theirs = tables
      .filter(({ name }) => !/^(audit|usage|spend)/.test(name))
      .map(({ name }) => `SELECT t::text FROM ${name} t WHERE user_id = $1`);
    const parts = [
      'SELECT t::text FROM users t WHERE id = $1',
      'SELECT t::text FROM organisations t WHERE id = $2',
      ...['projects', 'resources', 'variables', 'connector_suspensions'].map(
        (name) => `SELECT t::text FROM ${name} t WHERE org_id = $2`,
      ),
    ];
    return stack.sql(`${[...parts, ...theirs].join(' UNION ALL ')} ORDER BY 1`, [
      admin.id,
      project.orgId,
    ]);
  };
  return {
    project,
    personId: admin.id,
    tokenId: myTokens.nodes[0].id,
    ids,
    rows,
    close: () => Promise.all([mcp.close(), model.close()]),
  };
}
