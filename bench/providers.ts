import { gangwayChats, measureChats, peerChats, peers, streamText } from './chat-contenders.ts';
import { startGangway } from './gangway.ts';
import { type Benchmark, compare, printSamples, type Target } from './report.ts';
import { sdkFormats } from './upstream/workload.ts';

/** CPU per chat message in the formats for which Gangway uses the AI SDK's own providers. */
export const providersBenchmark: Benchmark = async (pace) => {
  const targets: Target[] = [];
  for (const format of sdkFormats) {
    await using cleanup = new AsyncDisposableStack();
    const gangway = await startGangway(cleanup);
    const contenders = [
      await gangwayChats('Gangway', gangway, { format }),
      await peerChats(cleanup, [streamText, peers[streamText]], format, gangway.upstream),
    ];
    const samples = await measureChats(contenders, pace);
    printSamples(`CPU per chat message, ${format}`, samples, 'ms');
    const achieved = compare(samples, 'Gangway, runtime', [streamText]);
    compare(samples, 'Gangway, all in', [streamText]);
    targets.push({ name: `chat, ${format}, runtime`, achieved, unit: 'x', atLeast: 1 });
  }
  return targets;
};
