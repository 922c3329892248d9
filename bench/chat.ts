import { createUsers, startGangway } from './gangway.ts';
import { type Contender, measure } from './measure.ts';
import { postMessage } from './post.ts';
import { serve } from './processes.ts';
import { type Benchmark, compare, printSamples, type Target } from './report.ts';
import { answer, wireFormats, workload } from './upstream/workload.ts';

const peers = {
  '@openai/agents': 'peers/openai-agents.ts',
  'AI SDK streamText': 'peers/stream-text.ts',
};
const runtimeRow = 'Gangway runtime';
const allInRow = 'Gangway with control plane and databases';

let messages = 0;

async function chat(origin: string, token?: string): Promise<void> {
  const text = `Question ${messages++}`;
  const events = await (await postMessage(origin, text, token)).body.text();
  const deltas = [...events.matchAll(/^data: (\{"type":"text-delta".*)$/gm)];
  if (deltas.map(([, json]) => JSON.parse(json!).delta).join('') !== answer(text).join('')) {
    throw new Error(`${origin} gave a wrong answer, ending: ${events.slice(-600)}`);
  }
}

/** CPU per chat message, beside agent libraries that check and store nothing. */
export const chatBenchmark: Benchmark = async (pace, cleanup) => {
  const { url: upstream } = await serve(cleanup, 'upstream/serve.ts');
  const gangway = await startGangway(cleanup);
  const targets: Target[] = [];
  for (const format of wireFormats) {
    const users = await createUsers(gangway, { upstream, format, users: workload.chatsAtOnce });
    const contenders: Contender[] = [
      {
        rows: { [runtimeRow]: gangway.runtime, [allInRow]: gangway.allIn },
        act: (worker) => chat(gangway.stack.runtime.url, users[worker]!.token),
      },
    ];
    for (const [name, script] of Object.entries({ ...peers, 'raw floor': 'peers/chat-floor.ts' })) {
      const { url, pid } = await serve(cleanup, script, format, upstream);
      contenders.push({ rows: { [name]: [pid] }, act: () => chat(url) });
    }
    const samples = await measure(contenders, workload.chatsAtOnce, pace);
    printSamples(`CPU per chat message, ${format}`, samples, 'ms');
    const against = (row: string): number => compare(samples, row, Object.keys(peers));
    targets.push(
      { name: `chat, ${format}, runtime`, achieved: against(runtimeRow), unit: 'x', atLeast: 2 },
      { name: `chat, ${format}, all in`, achieved: against(allInRow), unit: 'x', atLeast: 1.5 },
    );
  }
  return targets;
};
