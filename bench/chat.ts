import { createTenant, fileAudit, type Gangway, startGangway } from './gangway.ts';
import { type Contender, measure, type Pace } from './measure.ts';
import { serve } from './processes.ts';
import { type Benchmark, compare, printSamples, type Target } from './report.ts';
import { chat } from './requests.ts';
import { type WireFormat, wireFormats, workload } from './upstream/workload.ts';

export const peers = {
  '@openai/agents': 'peers/openai-agents.ts',
  'AI SDK streamText': 'peers/stream-text.ts',
};
const runtimeRow = 'Gangway runtime';
const allInRow = 'Gangway all in';

/** CPU per chat message, beside agent libraries that check and store nothing. */
export async function compareChats(
  gangway: Gangway,
  format: WireFormat,
  pace: Pace,
  note = '',
): Promise<Target[]> {
  await using cleanup = new AsyncDisposableStack();
  const { project, users } = await createTenant(gangway, workload.chatsAtOnce, { format });
  const onDemand = await createTenant(gangway, workload.chatsAtOnce, {
    format,
    toolLoading: 'auto',
  });
  const contenders: Contender[] = [
    {
      rows: {
        [runtimeRow]: gangway.runtime,
        'Gangway control plane': [gangway.stack.controlPlane.pid],
        [allInRow]: gangway.allIn,
      },
      act: (worker) => chat(users[worker]!),
      settle: () => fileAudit(project),
    },
    {
      rows: {
        [`${runtimeRow}, tools on demand (the default)`]: gangway.runtime,
        [`${allInRow}, tools on demand (the default)`]: gangway.allIn,
      },
      act: (worker) => chat(onDemand.users[worker]!),
      settle: () => fileAudit(onDemand.project),
    },
  ];
  for (const [name, script] of Object.entries({ ...peers, 'raw floor': 'peers/chat-floor.ts' })) {
    const { url, pid } = await serve(cleanup, script, format, gangway.upstream);
    contenders.push({ rows: { [name]: [pid] }, act: () => chat({ runtimeUrl: url, token: '' }) });
  }
  // A message takes two seconds, so a round must be longer than a round of calls.
  const samples = await measure(contenders, workload.chatsAtOnce, {
    ...pace,
    roundMs: 2 * pace.roundMs,
  });
  printSamples(`CPU per chat message, ${format}${note}`, samples, 'ms');
  const against = (row: string): number => compare(samples, row, Object.keys(peers));
  const name = `chat, ${format}${note}`;
  return [
    { name: `${name}, runtime`, achieved: against(runtimeRow), unit: 'x', atLeast: 2 },
    { name: `${name}, all in`, achieved: against(allInRow), unit: 'x', atLeast: 1.5 },
  ];
}

export const chatBenchmark: Benchmark = async (pace, cleanup) => {
  const gangway = await startGangway(cleanup);
  const targets: Target[] = [];
  for (const format of wireFormats) targets.push(...(await compareChats(gangway, format, pace)));
  return targets;
};
