import { randomUUID } from 'node:crypto';
import { createTenant, startGangway } from './gangway.ts';
import { load } from './measure.ts';
import { megabytes } from './processes.ts';
import { type Benchmark, median, printFigure } from './report.ts';
import { call, chat, firstWords, invoker, postMessage } from './requests.ts';
import { heldPrompt } from './upstream/workload.ts';

const openChats = 1000;

/** The runtime's memory while 1,000 users each wait in the middle of an answer. */
export const openChatsBenchmark: Benchmark = async (_pace, cleanup) => {
  const gangway = await startGangway(cleanup);
  for (const user of (await createTenant(gangway, openChats)).users) {
    const { body } = await firstWords(postMessage(user, heldPrompt));
    cleanup.defer(() => void body.destroy());
  }
  const achieved = megabytes(gangway.stack.runtime.pid, 'VmHWM');
  return [{ name: `memory with ${openChats} open chats`, achieved, unit: ' MB', atMost: 512 }];
};

/**
 * Memory under a steady mix of answered messages, stopped ones and calls. It judges the live heap,
 * since resident memory swings by a hundred megabytes with V8's choice of when to collect.
 */
export const soakBenchmark: Benchmark = async ({ soakMs }, cleanup) => {
  const preload = new URL(`live-heap.ts?everyMs=${soakMs / 25}`, import.meta.url);
  const gangway = await startGangway(cleanup, {
    env: { NODE_OPTIONS: `--expose-gc --import ${preload}` },
  });
  const { users } = await createTenant(gangway, 200);
  let turn = 0;
  const act = async (): Promise<void> => {
    const user = users[turn++ % users.length]!;
    const id = randomUUID();
    await chat(user);
    (await firstWords(postMessage(user, heldPrompt, id))).body.destroy();
    await user.request('POST', `/v1/conversations/${id}/stop`);
    for (let n = 0; n < 5; n++) await call(invoker(user));
  };
  const visits = await load(act, 8, soakMs);
  console.log(`\nLive heap over ${visits} messages, as many stopped, and ${5 * visits} calls`);
  return [gangway.stack.runtime, gangway.stack.controlPlane].map((server) => {
    const { role, pid } = server;
    const samples = [...server.logs().matchAll(/"liveBytes":(\d+)/g)].map(
      ([, bytes]) => Number(bytes) / 2 ** 20,
    );
    const fifths = [0, 1, 2, 3, 4].map((n) =>
      samples.slice((n * samples.length) / 5, ((n + 1) * samples.length) / 5),
    );
    fifths.forEach((fifth, n) => printFigure(`${role}, fifth ${n + 1}`, fifth, ' MB'));
    printFigure(`${role}, most resident`, [megabytes(pid, 'VmHWM')], ' MB');
    // The first fifth is for compiling, and for filling the caches.
    const achieved = median(fifths[4]!) / median(fifths[1]!);
    return { name: `soak, ${role}, last fifth over second`, achieved, unit: 'x', atMost: 1.1 };
  });
};
