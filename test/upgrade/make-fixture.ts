// Stores what users of this version would, and dumps it. Once for each release that changes what is stored:
//   node scripts/with-services.js node test/upgrade/make-fixture.ts
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { TestChat } from '../chat/chat-client.ts';
import { connect, embedding } from '../credentials/connect.ts';
import { createProject, root, startStack, succeeded } from '../harness/index.ts';
import { findProgram } from '../harness/services.ts';
import { account, masterKey, startWorld } from './world.ts';

const { version } = JSON.parse(readFileSync(`${root}/package.json`, 'utf8'));
const { provider, model, close } = await startWorld();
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
for (const node of [stack.runtime, stack.controlPlane]) await node.kill('SIGTERM');

const dump = execFileSync(
  findProgram('pg_dump'),
  ['--inserts', '--no-owner', '--no-privileges', stack.env.GANGWAY_DATABASE_URL],
  { encoding: 'utf8' },
);
// Without comments, psql's commands and session settings, any client can load it.
const statements = dump
  .replace(/^(--|\\(un)?restrict |SET |SELECT pg_catalog\.set_config).*\n/gm, '')
  .replace(/;\n{2,}/g, ';\n');
const facts = JSON.stringify({ org: project.org, serviceToken: project.serviceToken });
writeFileSync(
  `${import.meta.dirname}/${version}.generated.sql`,
  `-- ${facts}\n${statements.trim()}\n`,
  { flag: 'wx' },
);
await Promise.all([stack.stop(), close()]);
