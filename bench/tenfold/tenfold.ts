import { createTenant, startGangway } from '../gangway.ts';
import { repeat } from '../measure.ts';
import type { Benchmark } from '../report.ts';
import { chatBriefly } from '../requests.ts';
import { printCostHeading, Series, Timer } from '../timing.ts';
import { attachments } from './attachments.ts';
import { compaction } from './compaction.ts';
import { conversationSearch } from './conversation-search.ts';
import type { Trial } from './feature.ts';
import { openApiDiscovery } from './openapi.ts';
import { scim } from './scim.ts';
import { signIn } from './sign-in.ts';
import { webhooks } from './webhooks.ts';

const features = [
  attachments,
  compaction,
  openApiDiscovery,
  signIn,
  webhooks,
  scim,
  conversationSearch,
];

/** Features through their interfaces, on a usual input and on ten times that. */
export const tenfoldBenchmark: Benchmark = async (pace, cleanup) => {
  const gangway = await startGangway(cleanup);
  const timer = new Timer(gangway, pace);
  const series = new Series();
  const user = (await createTenant(gangway, 1)).users[0]!;
  await repeat(pace.warmUps / 40, 4, () => chatBriefly(user));
  for (const feature of features) {
    const title = (name: string): string => `${feature.unit}: ${name}`;
    const trial: Trial = {
      gangway,
      cleanup,
      warm: async (name, act) => series.add(title(name), await timer.warm(name, act)),
      counted: async (name, count, act) =>
        series.add(title(name), await timer.counted(name, count, act)),
    };
    for (const size of [1, 10].map((factor) => factor * feature.usualSize(pace))) {
      printCostHeading(`${size} ${feature.unit}`);
      await feature.time(trial, size);
    }
  }
  return series.targets();
};
