import assert from 'node:assert/strict';
import { digestOf, uploadInParts } from '#contracts';
import { found, TestChat } from '../chat/chat-client.ts';
import { pngPart } from '../chat/sample-files.ts';
import { OAuthClient, serverUrl } from '../clients/oauth-client.ts';
import { connect, hostOrigin, Popup } from '../credentials/connect.ts';
import {
  bearer,
  createProject,
  eventually,
  type Files,
  type OwnStack,
  succeeded,
} from '../harness/index.ts';
import { connector, mcpServer, toolPaths } from '../runtime/support.ts';
import { openApi } from '../servers/rest-api.ts';
import { account, type World } from './world.ts';

const document = Buffer.from(
  JSON.stringify(openApi({ '/count': { get: { operationId: 'count' } } })),
);
const upload = `mutation ($project: String!, $data: String!, $upload: String, $last: Boolean!) {
  uploadDocument(project: $project, data: $data, upload: $upload, last: $last) { id } }`;

function filesOf({ provider, shop, clerk, rest }: World, digest: string): Files {
  const ask = [
    { names: ['refund'], approvers: '{{ .user.admin }}', expires: '7d' },
    { names: ['log'], if: true },
  ];
  const budgets = [{ per: 'customer', period: 'month', cost: 1000 }];
  return {
    'gangway.yaml': JSON.stringify({ embed_origins: [hostOrigin], budgets }),
    'models/default.yaml': `{ provider: openai_compatible, model: scripted, base_url: "${clerk.url}", prices: { input: 3, output: 15 } }`,
    ...connector('desk', provider.url, { auth: 'oauth' }),
    ...connector('shop', shop.url, { security: { access: true, ask } }),
    ...connector('stock', rest.origin, { driver: 'openapi', openapi: 'openapi/stock.json' }),
    'connectors/stock.js': digest,
    ...mcpServer('team', ['/mcp/shop/*']),
  };
}

/** Makes an organisation that uses what came after 0.1.0, and gives what a test needs to come back to it. */
export async function storeFeatures(stack: OwnStack, world: World) {
  const project = await createProject({}, { stack });
  await uploadInParts(
    new Blob([document]),
    async (part) => (await project.graphql(upload, part)).uploadDocument.id,
  );
  await project.deploy(filesOf(world, await digestOf(document)));
  world.receiver.state.answer = () => 503;
  const webhook = await world.receiver.subscribe(project, {
    events: ['audit.records'],
    withArguments: true,
  });
  const bea = await project.user('bea', {}, { customer: 'globex' });

  const login = (url: string) => world.provider.consent(url, account);
  const accounts = '/v1/connections/desk/accounts';
  await connect(bea, 'desk', login);
  await new Popup(succeeded(await bea.request('POST', accounts))).complete(login);
  const connected = succeeded(await bea.request('GET', '/v1/connections/desk')).accounts;
  for (const [at, name] of ['work', 'home'].entries())
    succeeded(await bea.request('PATCH', `${accounts}/${connected[at].id}`, { name }));
  await eventually(async () =>
    assert.match((await toolPaths(bea)).join(), /^(?=.*refund)(?=.*count)/),
  );

  const files = new TestChat(bea, { id: 'files' });
  await files.say('The quarterly chart', [pngPart('chart.png')]);
  await files.say('And in numbers?');
  await files.edit(files.chat.messages[2].id, 'And in words?');
  succeeded(await bea.request('PATCH', files.path, { pinned: true }));
  assert.equal((await found(bea, 'quarterly')).length, 1);

  const logging = new TestChat(bea);
  const [card] = (await logging.say('log it')).data('approval');
  succeeded(
    await bea.request('POST', `/v1/cards/${card.id}`, { action: 'accept', remember: 'always' }),
  );
  assert.match((await logging.resume()).text, /^Told/);

  const ben = await project.member('ben@example.com');
  assert.equal((await new TestChat(await ben.user()).say('refund it')).status, 'waiting');
  const client = await OAuthClient.register(stack);
  const { refresh_token: refreshToken } = await client.signIn(ben, serverUrl(project));

  const { createOrganisationToken: scim } = await project.graphql(
    'mutation { createOrganisationToken(input: { name: "Directory", scopes: [scim] }) { secret } }',
  );
  const cy = { userName: 'cy@example.com', externalId: 'Cy' };
  assert.equal(
    (await project.request('POST', '/scim/v2/Users', cy, bearer(scim.secret))).status,
    201,
  );

  const { spend } = await project.graphql(
    'query ($project: String!) { spend(project: $project, by: [customer]) { nodes { customer cost } } }',
  );
  const { org, id, orgId, serviceToken, adminToken } = project;
  return {
    project: { org, id, orgId, serviceToken, adminToken },
    madeAt: Date.now(),
    spend: spend.nodes,
    webhookSecret: webhook.secret,
    client: { id: client.id, refreshToken },
    scimToken: scim.secret,
  };
}
