import { randomUUID } from 'node:crypto';
import { request } from 'undici';
import { createProject, eventually } from '../../test/harness/index.ts';
import { allInRow, type Gangway, runtimeRow, startGangway } from '../gangway.ts';
import { type Contender, measure } from '../measure.ts';
import { serve } from '../processes.ts';
import { type Benchmark, compare, printSamples, type Target } from '../report.ts';
import { answer, type WireFormat, wireFormats, workload } from './workload.ts';

const peers = {
  '@openai/agents': 'peers/openai-agents.ts',
  'AI SDK streamText': 'peers/stream-text.ts',
};

let messages = 0;

/** Sends the first message of a new conversation, and checks the whole answer. */
async function chat(url: string, token = ''): Promise<void> {
  const text = `Question ${messages++}`;
  const { body } = await request(`${url}/v1/chat`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
    body: JSON.stringify({
      id: randomUUID(),
      messages: [{ id: randomUUID(), role: 'user', parts: [{ type: 'text', text }] }],
    }),
  });
  const events = await body.text();
  const deltas = [...events.matchAll(/^data: (\{"type":"text-delta".*)$/gm)];
  if (deltas.map(([, json]) => JSON.parse(json!).delta).join('') !== answer(text).join('')) {
    throw new Error(`${url} gave a wrong answer, ending: ${events.slice(-600)}`);
  }
}

async function gangwayContender(
  { stack, rows }: Gangway,
  format: WireFormat,
  upstream: string,
): Promise<Contender> {
  const files = {
    'models/default.yaml': `{ provider: ${format}, model: bench, base_url: "${upstream}/v1", api_key: bench }`,
    'connectors/records.yaml': `
      driver: mcp
      url: ${upstream}/mcp
      auth: token
      token: bench
      security:
        access: "'{{ .user.domain }}' == 'example.com'"
        exclude: [{ if: "{{ not .user.admin }}", names: [drop_*] }]`,
    'agents/analyst.yaml': 'tools: [/mcp/records/*]',
  };
  const project = await createProject(files, { stack });
  const users = await Promise.all(
    Array.from({ length: workload.chatsAtOnce }, (_, n) =>
      project.user(`user-${n}`, { email: `user-${n}@example.com` }, { ttl: 3600 }),
    ),
  );
  await eventually(async () => {
    const { tools } = await users[0]!.tools('analyst');
    if (tools.length !== workload.tools) throw new Error(`Gangway listed ${tools.length} tools.`);
  });
  return { rows, act: (worker) => chat(stack.runtime.url, users[worker]!.token) };
}

export const chatBenchmark: Benchmark = async (pace, cleanup) => {
  const upstream = await serve(cleanup, 'chat/upstream.ts');
  const gangway = await startGangway(cleanup);
  const targets: Target[] = [];
  for (const format of wireFormats) {
    const contenders = [await gangwayContender(gangway, format, upstream.url)];
    for (const [name, script] of Object.entries({ ...peers, 'raw floor': 'peers/chat-floor.ts' })) {
      const { url, pid } = await serve(cleanup, script, format, upstream.url);
      contenders.push({ rows: { [name]: [pid] }, act: () => chat(url) });
    }
    const samples = await measure(contenders, workload.chatsAtOnce, pace);
    printSamples(`CPU per chat message, ${format}`, samples);
    const against = (row: string): number => compare(samples, row, Object.keys(peers));
    targets.push(
      { name: `chat, ${format}, runtime`, achieved: against(runtimeRow), wanted: 2 },
      { name: `chat, ${format}, all in`, achieved: against(allInRow), wanted: 1.5 },
    );
  }
  return targets;
};
