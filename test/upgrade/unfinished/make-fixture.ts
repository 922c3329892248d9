// Stores a turn and a flow run that wait for approval. It is run as ../make-fixture.ts is.
import assert from 'node:assert/strict';
import { TestChat } from '../../chat/chat-client.ts';
import { createProject, eventually, startStack } from '../../harness/index.ts';
import { masterKey } from '../world.ts';
import { writeFixture } from '../write-fixture.ts';
import { payment, startWorld } from './world.ts';

const { mcp, model, close } = await startWorld();
const stack = await startStack({ env: { GANGWAY_MASTER_KEY: masterKey } });
const steps = [
  { id: 'buy', agent: 'buyer', prompt: 'Buy it' },
  { id: 'ship', tool: '/mcp/shop/ship', arguments: { note: '{{ .steps.buy }}' } },
];
const project = await createProject(
  {
    'models/default.yaml': `provider: anthropic\nmodel: scripted\nbase_url: ${model.url}\napi_key: key`,
    'models/other.yaml': `provider: openai_compatible\nmodel: scripted\nbase_url: ${model.url}`,
    'agents/analyst.yaml': 'tools: [/mcp/shop/reserve, /mcp/shop/pay]',
    'agents/buyer.yaml': 'model: other',
    'connectors/shop.yaml': `type: connector\ndriver: mcp\nurl: ${mcp.url}\nsecurity:\n  access: true\n  ask: [{ names: [pay] }]`,
    'flows/order.yaml': JSON.stringify({ steps }),
  },
  { stack },
);
const ann = await project.user('ann');
await eventually(async () => assert.ok((await ann.tools('buyer')).tools.length > 130));
const chat = new TestChat(ann, { id: 'waiting' });
await chat.chat.sendMessage(payment);
assert.equal(chat.reply.status, 'waiting');
const headers = { 'idempotency-key': 'order' };
const run = await ann.request('POST', '/v1/flows/order/runs?wait=20', {}, { headers });
assert.equal(run.body.status, 'waiting');
await writeFixture(import.meta.dirname, project, stack);
await Promise.all([stack.stop(), close()]);
