import { randomUUID } from 'node:crypto';
import * as fc from 'fast-check';
import { createProject, type TestProject } from '../harness/index.ts';
import { asRuntime, callRecord } from './as-runtime.ts';

const hourMs = 3_600_000;
const dayMs = 24 * hourMs;
/** The midnight at which today ends. Today's sums are stored in a form of their own. */
const tonight = Math.ceil(Date.now() / dayMs) * dayMs;
const measures =
  'calls errors refusals meanLatencyMs maxLatencyMs modelSteps inputTokens cachedInputTokens cacheWriteTokens outputTokens cost';
const users = [randomUUID(), randomUUID(), randomUUID()];

const events = await fc.sample(
  fc.record({
    at: fc.nat(60 * 24 - 1).map((hours) => tonight - hours * hourMs - 1),
    type: fc.constantFrom('call', 'call', 'model'),
    userId: fc.constantFrom(...users),
    customer: fc.constantFrom('acme', 'globex', undefined),
    connector: fc.constantFrom('tracker', 'wiki', undefined),
    target: fc.constantFrom('a', 'b', 'c'),
    outcome: fc.constantFrom('ok', 'ok', 'tool_error', 'unreachable', 'not_found', 'declined'),
    durationMs: fc.nat(5000),
    inputTokens: fc.nat(2e9),
    outputTokens: fc.nat(1000),
    cachedInputTokens: fc.nat(2e9),
    cacheWriteTokens: fc.nat(1000),
    // Quarters add up exactly, in any order.
    cost: fc.nat(1000).map((quarters) => quarters / 4),
  }),
  { seed: 1, numRuns: 600, unbiased: true },
);
type Event = (typeof events)[number];

const keyOf = {
  connector: (event: Event) => event.connector,
  customer: (event: Event) => event.customer,
  user: (event: Event) => event.userId,
  tool: (event: Event) => (event.type === 'call' ? event.target : undefined),
  model: (event: Event) => (event.type === 'model' ? event.target : undefined),
};

const between = (from: number, to: number) => events.filter(({ at }) => at >= from && at < to);

function expected(some: Event[]) {
  const sum = (list: Event[], field: string) =>
    list.reduce((total, event) => total + event[field], 0);
  const attempts = some.filter(({ type }) => type === 'call');
  const calls = attempts.filter(({ outcome }) => outcome !== 'not_found' && outcome !== 'declined');
  return {
    calls: calls.length,
    errors: calls.filter(({ outcome }) => outcome !== 'ok').length,
    refusals: attempts.length - calls.length,
    meanLatencyMs: calls.length ? sum(calls, 'durationMs') / calls.length : null,
    maxLatencyMs: calls.length ? Math.max(...calls.map(({ durationMs }) => durationMs)) : null,
    modelSteps: some.length - attempts.length,
    inputTokens: sum(some, 'inputTokens'),
    outputTokens: sum(some, 'outputTokens'),
    cachedInputTokens: sum(some, 'cachedInputTokens'),
    cacheWriteTokens: sum(some, 'cacheWriteTokens'),
    cost: sum(some, 'cost'),
  };
}

let project: TestProject;

async function ask(field: string, args: string, selection: string, from: number, to: number) {
  const query = `query ($project: String!, $from: DateTime, $to: DateTime) {
    answer: ${field}(project: $project, from: $from, to: $to, ${args}) { ${selection} } }`;
  return (await project.graphql(query, { from: new Date(from), to: new Date(to) })).answer;
}

beforeAll(async () => {
  project = await createProject();
  // Each reader files what it finds, so that sums are added to by many at once.
  await Promise.all(
    Array.from({ length: 12 }, async (_, part) => {
      const records = events
        .slice(part * 50, part * 50 + 50)
        .map((event) => callRecord(project, { id: event.userId }, event));
      await asRuntime(project).call('audit.write', { records, counts: [] });
      await ask('usage', '', 'calls', tonight - dayMs, tonight);
    }),
  );
});

it('equals the sums of the records, for any range of days and any dimension', async () => {
  const ranges = fc.tuple(
    fc.oneof(fc.constant(0), fc.nat(40)),
    fc.integer({ min: 1, max: 50 }),
    fc.constantFrom(...Object.keys(keyOf)),
  );
  await fc.assert(
    fc.property(ranges, async ([daysAgo, days, by]) => {
      const to = tonight - daysAgo * dayMs;
      const from = to - days * dayMs;
      const groups = Map.groupBy(between(from, to), keyOf[by]);
      groups.delete(undefined);
      const { nodes } = await ask('usageBy', `by: ${by}`, `nodes { key ${measures} }`, from, to);
      expect(new Map(nodes.map(({ key, ...sums }) => [key, sums]))).toEqual(
        new Map([...groups].map(([key, some]) => [key, expected(some)])),
      );
      expect(await ask('usage', '', measures, from, to)).toEqual(expected(between(from, to)));
    }),
    { seed: 2, numRuns: 25 },
  );
});

it('ranks by the chosen measure, across pages', async () => {
  const page = (after: string) =>
    ask(
      'usageBy',
      `by: user, orderBy: tokens, first: 2, ${after}`,
      'nodes { key } pageInfo { endCursor }',
      tonight - 60 * dayMs,
      tonight,
    );
  const first = await page('');
  const second = await page(`after: "${first.pageInfo.endCursor}"`);
  const tokens = (user: string) =>
    expected(events.filter(({ userId }) => userId === user)).inputTokens;
  expect([...first.nodes, ...second.nodes].map(({ key }) => key)).toEqual(
    users.toSorted((a, b) => tokens(b) - tokens(a)),
  );
});

it.each([
  ['interval: hour', hourMs, () => true],
  ['interval: day', dayMs, () => true],
  ['by: connector, key: "wiki"', dayMs, ({ connector }: Event) => connector === 'wiki'],
])('has a point for every step that the range touches, with %s', async (args, step, counts) => {
  const starts = Array.from({ length: 40 }, (_, index) => tonight + (index - 39) * step);
  expect(await ask('usageOverTime', args, `start ${measures}`, starts[0] + 1, tonight + 1)).toEqual(
    starts.map((start) => ({
      start: new Date(start).toISOString(),
      ...expected(between(start, start + step).filter(counts)),
    })),
  );
});

it('refuses a range that is backwards or too long', async () => {
  await expect(ask('usage', '', 'calls', tonight, tonight - dayMs)).rejects.toThrow(
    'must be before',
  );
  await expect(ask('usageOverTime', 'interval: hour', 'calls', 0, tonight)).rejects.toThrow(
    '4000 hours',
  );
});
