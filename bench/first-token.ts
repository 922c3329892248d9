import { randomUUID } from 'node:crypto';
import { createTenant, startGangway } from './gangway.ts';
import { load } from './measure.ts';
import { type Benchmark, median, printFigure } from './report.ts';
import { firstWords, post, postMessage, type Reply } from './requests.ts';
import { wallMs } from './timing.ts';
import { heldPrompt, tools } from './upstream/workload.ts';

function untilFirstWords(send: () => Reply): Promise<number> {
  return wallMs(async () => (await firstWords(send())).body.destroy());
}

/** How much later the first token comes through Gangway than straight from the model. */
export const firstTokenBenchmark: Benchmark = async (pace, cleanup) => {
  const gangway = await startGangway(cleanup);
  const user = (await createTenant(gangway, 1)).users[0]!;
  // Serialised beforehand, so that the straight request does not pay for it.
  const direct = JSON.stringify({
    tools: tools(),
    messages: [{ role: 'user', content: heldPrompt }],
  });
  const round = async (ms: number): Promise<number> => {
    const added: number[] = [];
    const act = async (): Promise<void> => {
      const id = randomUUID();
      const straight = await untilFirstWords(() =>
        post(`${gangway.upstream}/v1/chat/completions`, direct),
      );
      added.push((await untilFirstWords(() => postMessage(user, heldPrompt, id))) - straight);
      await user.request('POST', `/v1/conversations/${id}/stop`);
    };
    await load(act, 1, ms);
    return median(added);
  };
  await round(5 * pace.roundMs);
  const medians: number[] = [];
  while (medians.length < pace.rounds) medians.push(await round(pace.roundMs));
  const name = 'added time to the first token';
  printFigure(name, medians, ' ms');
  return [{ name, achieved: median(medians), unit: ' ms', atMost: 10 }];
};
