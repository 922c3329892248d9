import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import type { FlowRun } from '#contracts';
import { chatBody, listed, type NoiseUpstreams, sourceQuery } from '../../test/chaos/noise.ts';
import { items, listing, textResult } from '../../test/chaos/noisy-server.ts';
import { invokeBody } from '../../test/chaos/sender.ts';
import { createProject, eventually, type Files, type Stack } from '../../test/harness/index.ts';
import { asking, connector, flow, fn, mcpServer, model } from '../../test/runtime/support.ts';

type Act = () => Promise<unknown>;

/** The costliest JSON objects of about this many values, by what makes each so. */
function shapes(values: number): Record<string, string> {
  const object = (keys: number) => `{${items(keys, (key) => `"k${key}":0`)}}`;
  return {
    'empty objects': `{"a":[${items(values / 2, () => '{}')}]}`,
    'many keys': `{"a":${object(values / 10)},"b":[${items(values * 0.0009, () => object(1000))}]}`,
    'exact numbers': `{"a":[${items(values, () => '1e400')}]}`,
    'random text': `{"a":"${randomBytes(values * 11).toString('base64')}"}`,
    escapes: `{"a":"${'\\n'.repeat(values * 7.5)}"}`,
  };
}

const passing = (length: number) =>
  Array.from({ length }, (_, n) => ({
    id: `s${n}`,
    tool: '/mcp/shop/quick',
    arguments: { all: '{{ .input }}' },
  }));

const mostFileBytes = 20 * 1024 * 1024;

/** The costliest attachments, by what makes each so. */
const files: Record<string, () => [mediaType: string, bytes: Buffer]> = {
  'a PDF': () => [
    'application/pdf',
    Buffer.concat([Buffer.from('%PDF-1.7 /Type /Page '), randomBytes(mostFileBytes - 21)]),
  ],
  'a PDF of page marks': () => [
    'application/pdf',
    Buffer.alloc(mostFileBytes, '/Type/Pages ').fill('%PDF-1.7 /Type /Page ', 0, 21),
  ],
  'short lines': () => ['text/csv', Buffer.alloc(mostFileBytes, 'é,\r\n€')],
};

function fileOf(name: string): { bytes: Buffer; part: object } {
  const [mediaType, bytes] = files[name]!();
  const url = `data:${mediaType};base64,${bytes.toString('base64')}`;
  return { bytes, part: { type: 'file', filename: 'a', mediaType, url } };
}

/** The largest legal inputs at each door. Each act fails unless its input was accepted. */
export async function extremes(
  stack: Stack,
  { server, llm, post }: NoiseUpstreams,
): Promise<Record<string, Act>> {
  const results = Object.entries(shapes(500_000));
  const inText = Object.entries(shapes(330_000));
  for (const [index, [, json]] of results.entries()) {
    server.results[`shape${index}`] = `{"content":[],"structuredContent":${json}}`;
  }
  for (const [index, [, json]] of inText.entries()) {
    server.results[`text${index}`] =
      `{"content":[{"type":"text","text":${JSON.stringify(json)}}],"structuredContent":{}}`;
  }
  server.results.blocks = `{"content":[${items(150_000, () => '{"type":"text","text":"<"}')}]}`;
  server.results.text = textResult('<a '.repeat(2_600_000));
  const shop = connector('shop', `${server.origin}/extremes`);
  const project = await createProject(
    {
      ...shop,
      ...model(llm.url),
      'models/sdk.yaml': `{ provider: openai, model: test, base_url: "${llm.url}", api_key: k, extra_body: { user: u } }`,
      'agents/sdk.yaml': 'model: sdk',
      ...mcpServer('all', ['/mcp/shop/*']),
      ...fn('app/same', 'export default (input) => input'),
      ...flow('pass', passing(1)),
      // Its journal comes near the limit with an input of 4 MB.
      ...flow('repeat', passing(8)),
      ...connector('waits', `${server.origin}/extremes`, asking('*')),
      ...flow('wait', [...passing(7), { id: 'last', tool: '/mcp/waits/quick' }]),
    },
    { stack },
  );
  const user = await project.user('ann', {}, { ttl: 3600 });
  for (const slug of ['shop', 'waits']) await listed(user, `/mcp/${slug}/quick`);

  async function accepted(...request: Parameters<typeof post>): Promise<string> {
    const { status, body } = await post(...request);
    if (status >= 300)
      throw new Error(`${request[0]} answered ${status}: ${body.subarray(0, 300)}`);
    return body.toString();
  }
  const send = (path: string, body: string, headers?: object) =>
    accepted(user.runtimeUrl + path, user.token, body, headers);
  const graphql = (body: string, token = project.adminToken) =>
    accepted(`${stack.controlPlane.url}/graphql`, token, body);
  const reexport = (name: string, input: string) =>
    send(
      '/mcp/all',
      `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"shop__${name}","arguments":${input}}}`,
      { accept: 'application/json, text/event-stream', 'mcp-protocol-version': '2025-06-18' },
    );
  /** Deploys twice, for the diff, and lists the tools for a user. */
  const deployed =
    (files: (edit: number) => Files, path = '/mcp/shop/quick'): Act =>
    async () => {
      const other = await createProject({ ...shop, ...model(llm.url), ...files(0) }, { stack });
      await other.deploy({ ...shop, ...model(llm.url), ...files(1) });
      const person = await other.user('ann');
      await listed(person, path);
      await accepted(`${person.runtimeUrl}/v1/chat`, person.token, chatBody('Hello'));
      await graphql(
        JSON.stringify({
          query:
            '{ policyGrid(project: "main", kind: connector, name: "shop") { tools { nodes { path } } } }',
        }),
        other.adminToken,
      );
    };

  const acts: Record<string, Act> = {};
  for (const [shape, json] of Object.entries(shapes(250_000))) {
    acts[`invoke: ${shape}`] = () => send('/v1/invoke', invokeBody('/mcp/shop/quick', json));
    acts[`invoke with a key: ${shape}`] = () =>
      send('/v1/invoke', invokeBody('/mcp/shop/quick', json), { 'idempotency-key': randomUUID() });
    acts[`function: ${shape}`] = () => send('/v1/invoke', invokeBody('/lib/app/same', json));
    acts[`flow: ${shape}`] = () => send('/v1/flows/pass/runs?wait=30', `{"input":${json}}`);
    acts[`flow of 8 steps: ${shape}`] = () =>
      send('/v1/flows/repeat/runs?wait=60', `{"input":${json}}`);
    acts[`the same, resumed after a card: ${shape}`] = async () => {
      const run = JSON.parse(
        await send('/v1/flows/wait/runs?wait=60', `{"input":${json}}`),
      ) as FlowRun;
      await send(`/v1/cards/${run.cards[0]!.id}`, '{"action":"accept"}');
      await eventually(
        async () => {
          const { body } = await user.request('GET', `/v1/flows/wait/runs/${run.id}`);
          assert.equal(body.status, 'done');
        },
        { timeoutMs: 120_000, intervalMs: 2000 },
      );
    };
    acts[`re-export: ${shape}`] = () => reexport('quick', json);
    const explain = (n: number) =>
      `a${n}: explain(project: "main", user: { attributes: {} }, tool: "/mcp/shop/quick", arguments: $input) { decision }`;
    const query = JSON.stringify(`query ($input: JSON) { ${items(100, explain)} }`);
    acts[`100 aliases of explain: ${shape}`] = () =>
      graphql(`{"query":${query},"variables":{"input":${json}}}`);
  }
  const tools = [
    ...results.map(([shape], index) => [shape, `shape${index}`]),
    ...inText.map(([shape], index) => [`${shape}, as text`, `text${index}`]),
    ['blocks', 'blocks'],
    ['text', 'text'],
  ];
  for (const [shape, tool] of tools) {
    acts[`a result by invoke: ${shape}`] = () =>
      send('/v1/invoke', invokeBody(`/mcp/shop/${tool}`));
    acts[`a result in a chat: ${shape}`] = async () =>
      assert.match(await send('/v1/chat', chatBody(tool!)), /tool-output-available/);
  }

  for (const name of Object.keys(files)) {
    acts[`an attachment of 20 MB, sent and read back: ${name}`] = async () => {
      const { bytes, part } = fileOf(name);
      const [id, messages] = [randomUUID(), [{ id: 'm', role: 'user', parts: [part] }]];
      assert.match(await send('/v1/chat', JSON.stringify({ id, messages })), /Done\./);
      const { body } = await user.request('GET', `/v1/conversations/${id}`);
      const stored = await user.fetch('GET', body.messages[0].parts[0].url);
      assert.ok(bytes.equals(await stored.bytes()));
    };
  }

  acts['the same through the AI SDK, beside an earlier one'] = async () => {
    const messages = ['m1', 'm2'].map((id) => ({
      id,
      role: 'user',
      parts: [fileOf('a PDF').part],
    }));
    const body = JSON.stringify({ id: randomUUID(), agent: 'sdk', messages });
    assert.match(await send('/v1/chat', body), /Done\./);
  };

  const schema = (length: number) =>
    `{"type":"object","properties":{${items(length, (n) => `"p${n}":{"type":"string"}`)}}}`;
  const names = (length: number) => Array.from({ length }, (_, n) => `tool${n}`);
  server.listings['/many'] = listing(names(5000), schema(40));
  server.listings['/deep'] = listing(
    names(24),
    `{"type":"object","anyOf":[${items(10, () => schema(900))}]}`,
  );
  const rules = (edit: number) =>
    Array.from({ length: 12_000 }, (_, n) => ({
      if: `'{{ .user.id }}' == 'u${n + edit}'`,
      names: [`t${n}*`],
    }));
  return {
    ...acts,
    'a message of 4 MB': () => send('/v1/chat', chatBody('<a '.repeat(1_300_000))),
    'validate 500,000 numbers': () =>
      graphql(
        sourceQuery(
          'validateResource',
          'flow',
          `input_schema: {enum: [${items(500_000, () => '1')}]}`,
        ),
      ),
    'a project of 4,900 files': deployed((edit) =>
      Object.assign(
        {},
        ...names(4900).map((name) => fn(`app/${name}`, `export default () => ${edit}`)),
      ),
    ),
    'a policy of 12,000 rules': deployed((edit) =>
      connector('shop', `${server.origin}/extremes`, {
        security: { access: true, exclude: rules(edit) },
      }),
    ),
    'a server of 5,000 tools': deployed(
      () => connector('shop', `${server.origin}/many`),
      '/mcp/shop/tool0',
    ),
    'a server of 24 tools of 250 KB': deployed(
      () => connector('shop', `${server.origin}/deep`),
      '/mcp/shop/tool0',
    ),
  };
}
