// Stores what users of this version would, and dumps it. Once for each release that changes what is stored:
//   node scripts/with-services.js node test/upgrade/make-fixture.ts [VERSION]
import assert from 'node:assert/strict';
import { TestChat } from '../chat/chat-client.ts';
import { connect, embedding } from '../credentials/connect.ts';
import { createProject, startStack, succeeded } from '../harness/index.ts';
import { storeFeatures } from './store-features.ts';
import { account, masterKey, startWorld } from './world.ts';
import { writeFixture } from './write-fixture.ts';

const world = await startWorld();
const { provider, model, close } = world;
const stack = await startStack({ env: { GANGWAY_MASTER_KEY: masterKey } });
const project = await createProject(
  {
    ...embedding,
    'models/default.yaml': `type: model\nprovider: openai_compatible\nmodel: scripted\nbase_url: ${model.url}\napi_key: typed-in-key`,
    'connectors/desk.yaml': `type: connector\ndriver: mcp\nurl: ${provider.url}\nauth: oauth
headers:\n  X-Region: "{{ .env.REGION }}"\nsecurity:\n  access: true\n  exclude:\n    - if: true\n      names: [write]`,
  },
  { stack, variables: { REGION: 'sealed-region' } },
);
const ann = await project.user('ann');
await connect(ann, 'desk', (url) => provider.consent(url, account));
succeeded(await ann.invoke('/lib/gangway/ai/remember', { text: 'Works on billing.' }));
assert.match((await new TestChat(ann, { id: 'stored' }).say('Who am I?')).text, /ann@example\.com/);
await writeFixture(import.meta.dirname, project, stack, {
  features: await storeFeatures(stack, world),
});
await Promise.all([stack.stop(), close()]);
