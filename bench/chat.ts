import { gangwayChats, measureChats, peerChats, peers } from './chat-contenders.ts';
import { startGangway } from './gangway.ts';
import type { Pace } from './measure.ts';
import { type Benchmark, compare, printSamples, type Target } from './report.ts';
import { type WireFormat, wireFormats } from './upstream/workload.ts';

const onDemand = 'Gangway with tools on demand (the default)';

/**
 * CPU per chat message, beside agent libraries that check and store nothing. Every contender has
 * processes of its own, which have just started.
 */
export async function compareChats(
  format: WireFormat,
  pace: Pace,
  pem?: string,
): Promise<Target[]> {
  await using cleanup = new AsyncDisposableStack();
  const gangway = await startGangway(cleanup, { pem });
  const second = await startGangway(cleanup, { pem });
  const contenders = [
    await gangwayChats('Gangway', gangway, { format }),
    await gangwayChats(onDemand, second, { format, toolLoading: 'auto' }),
  ];
  for (const peer of Object.entries({ ...peers, 'raw floor': 'peers/chat-floor.ts' })) {
    contenders.push(await peerChats(cleanup, peer, format, gangway.upstream));
  }
  const samples = await measureChats(contenders, pace);
  const label = pem ? `${format}, TLS` : format;
  printSamples(`CPU per chat message, ${label}`, samples, 'ms');
  return ['runtime', 'all in'].map((part) => ({
    name: `chat, ${label}, ${part}`,
    achieved: compare(samples, `Gangway, ${part}`, Object.keys(peers)),
    unit: 'x',
    atLeast: 2,
  }));
}

export const chatBenchmark: Benchmark = async (pace) => {
  const targets: Target[] = [];
  for (const format of wireFormats) targets.push(...(await compareChats(format, pace)));
  return targets;
};
