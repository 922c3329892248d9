import { randomUUID } from 'node:crypto';
import { succeeded } from '../../test/harness/http.ts';
import { createTenant, type Gangway, newUser, startGangway, type Tenant } from '../gangway.ts';
import { repeat } from '../measure.ts';
import type { Benchmark } from '../report.ts';
import { call, chatBriefly, invoker } from '../requests.ts';
import { printCostHeading, Series, Timer } from '../timing.ts';

async function timeTools(gangway: Gangway, timer: Timer, series: Series): Promise<void> {
  for (const tools of [10, 50, 500, 5000]) {
    printCostHeading(`${tools} tools`);
    let tenant!: Tenant;
    await timer.counted('deploy, discovery and first listing', 1, async () => {
      tenant = await createTenant(gangway, 1, { tools });
    });
    const user = tenant.users[0]!;
    const acts = {
      message: () => chatBriefly(user),
      call: () => call(invoker(user)),
      "new user's token and message": async () => chatBriefly(await newUser(tenant.project)),
      'GET /v1/tools': () => user.tools('analyst'),
    };
    for (const [name, act] of Object.entries(acts)) {
      const cost = await timer.warm(name, act);
      if (tools >= 50) series.add(`tools, ${name}`, cost);
    }
  }
}

async function timeRules(gangway: Gangway, timer: Timer, series: Series): Promise<void> {
  for (const rules of [10, 100, 1000]) {
    printCostHeading(`${rules} rules`);
    const { project, users } = await createTenant(gangway, 1, { rules });
    const acts = {
      call: () => call(invoker(users[0]!)),
      "new user's token and message": async () => chatBriefly(await newUser(project)),
    };
    for (const [name, act] of Object.entries(acts))
      series.add(`rules, ${name}`, await timer.warm(name, act));
  }
}

/** A turn is two messages. Each figure is for the 20 turns around its size, in 4 conversations. */
async function timeHistory({ users }: Tenant, timer: Timer, series: Series): Promise<void> {
  printCostHeading('History');
  const user = users[0]!;
  await timer.warm('first message', () => chatBriefly(user));
  const ids = Array.from({ length: 4 }, () => randomUUID());
  const next = (index: number): Promise<void> => chatBriefly(user, ids[index % ids.length]);
  let turns = 0;
  for (const messages of [50, 500]) {
    await repeat((messages / 2 - 10 - turns) * ids.length, 1, next);
    series.add(
      'history, message',
      await timer.counted(`message after ${messages}`, 20 * ids.length, next),
    );
    turns = messages / 2 + 10;
    const read = async (): Promise<void> => {
      const { length } = succeeded(
        await user.request('GET', `/v1/conversations/${ids[0]}`),
      ).messages;
      if (length !== 2 * turns) throw new Error(`The conversation has ${length} messages.`);
    };
    await timer.warm(`reading ${2 * turns} messages`, read);
  }
}

async function timeResults({ users }: Tenant, timer: Timer, series: Series): Promise<void> {
  printCostHeading('Results');
  for (const size of [1000, 8000, 80_000, 800_000, 8_000_000]) {
    for (const form of ['json', 'events'] as const) {
      const cost = await timer.warm(`${size / 1000} KB as ${form}`, () =>
        call(invoker(users[0]!), { size, form }),
      );
      if (size > 1000) series.add(`result size, ${form}`, cost);
    }
  }
}

/** How the cost of a message or a call follows the size of its inputs. */
export const sizesBenchmark: Benchmark = async (pace, cleanup) => {
  const gangway = await startGangway(cleanup);
  const timer = new Timer(gangway, pace);
  const series = new Series();
  const tenant = await createTenant(gangway, 1);
  const user = tenant.users[0]!;
  await repeat(pace.warmUps / 20, 4, () => chatBriefly(user).then(() => call(invoker(user))));
  await timeTools(gangway, timer, series);
  await timeRules(gangway, timer, series);
  await timeHistory(tenant, timer, series);
  await timeResults(tenant, timer, series);
  return series.targets();
};
