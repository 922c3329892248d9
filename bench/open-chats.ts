import { randomUUID } from 'node:crypto';
import type { Dispatcher } from 'undici';
import { createUsers, startGangway } from './gangway.ts';
import { post, postMessage } from './post.ts';
import { peakMegabytes, serve } from './processes.ts';
import { type Benchmark, median } from './report.ts';
import { heldPrompt, tools } from './upstream/workload.ts';

const openChats = 1000;

/** Waits for the model's first words, and leaves the stream open. */
async function firstWords(
  reply: Promise<Dispatcher.ResponseData>,
): Promise<Dispatcher.ResponseData> {
  const response = await reply;
  await new Promise<void>((resolve, reject) => {
    let text = '';
    response.body
      .on('data', (bytes) => (text += bytes).includes(heldPrompt) && resolve())
      .on('end', () =>
        reject(new Error(`The stream ended without the answer: ${text.slice(-600)}`)),
      )
      .on('error', reject);
  });
  return response;
}

/** How much later the first token comes through Gangway than straight from the model. */
export const firstTokenBenchmark: Benchmark = async ({ warmUpMs, roundMs }, cleanup) => {
  const { url: upstream } = await serve(cleanup, 'upstream/serve.ts');
  const gangway = await startGangway(cleanup);
  // Enough users to stay under the limit of messages a minute.
  const users = await createUsers(gangway, { upstream, users: 64 });
  const direct = { tools: tools(), messages: [{ role: 'user', content: heldPrompt }] };
  const time = async (send: () => Promise<Dispatcher.ResponseData>): Promise<number> => {
    const startedAt = performance.now();
    const { body } = await firstWords(send());
    body.destroy();
    return performance.now() - startedAt;
  };
  const added: number[] = [];
  let warmAt = performance.now() + warmUpMs;
  for (let n = 0; performance.now() < warmAt + roundMs; n++) {
    const user = users[n % users.length]!;
    const id = randomUUID();
    const straight = await time(() => post(`${upstream}/v1/chat/completions`, direct));
    const through = await time(() => postMessage(user.runtimeUrl, heldPrompt, user.token, id));
    // A user's first message fills the runtime's caches, so it is never counted.
    if (n < users.length) warmAt = Math.max(warmAt, performance.now());
    else if (performance.now() > warmAt) added.push(through - straight);
    await user.request('POST', `/v1/conversations/${id}/stop`);
  }
  return [
    { name: 'added time to the first token', achieved: median(added), unit: ' ms', atMost: 10 },
  ];
};

/** The runtime's memory while 1,000 users each wait in the middle of an answer. */
export const openChatsBenchmark: Benchmark = async (_pace, cleanup) => {
  const { url: upstream } = await serve(cleanup, 'upstream/serve.ts');
  const gangway = await startGangway(cleanup);
  for (const user of await createUsers(gangway, { upstream, users: openChats })) {
    const { body } = await firstWords(postMessage(user.runtimeUrl, heldPrompt, user.token));
    cleanup.defer(() => void body.destroy());
  }
  const achieved = peakMegabytes(gangway.stack.runtime.pid);
  return [{ name: `memory with ${openChats} open chats`, achieved, unit: ' MB', atMost: 512 }];
};
