import { type OperationDefinitionNode, parse } from 'graphql';
import * as generated from '../../apps/web/src/console/generated/operations.ts';
import type { TestProject } from '../../test/harness/index.ts';
import { median, type Target } from '../report.ts';
import { wallMs } from '../timing.ts';
import { idsIn } from './admin-queries.ts';

type Variables = Record<string, unknown>;

const dayMs = 86_400_000;
const security = { access: `'site-3' IN ('{{ .user.groups | join "', '" }}')` };

/** A name that many have, one that few have, a word of the arguments, two words, and none. */
const auditSearches = ['tool', 'idle-7', 'TRK-70', 'customer-7 tool-3', 'nowhere'];

/** Each query is asked once for each of these, or once with the usual variables. */
const variants: Record<string, Variables[]> = {
  AuditRecords: [
    {},
    { withArguments: true },
    ...auditSearches.map((search) => ({ filter: { search } })),
  ],
  OrganisationAuditRecords: [{}, { filter: { search: 'TRK-70' } }],
  EmbeddedUsers: [{}, { search: 'idle-77' }],
  People: [{}, { search: 'ber-77' }],
  PreviewPolicy: [{ security }],
  Spend: [{ by: ['day'] }, { by: ['user', 'model'] }],
  UsageBy: ['connector', 'tool', 'customer', 'user'].map((by) => ({ by })),
};

/** A lookup by a key that only a consent in progress has. */
const leftOut = ['ConsentStatus'];

const queries = Object.entries(generated)
  .filter(([name]) => name.endsWith('Document'))
  .map(([, document]) => {
    const source = String(document);
    const operation = parse(source).definitions[0] as OperationDefinitionNode;
    return { source, name: operation.name!.value, isQuery: operation.operation === 'query' };
  })
  .filter(({ name, isQuery }) => isQuery && !leftOut.includes(name));

/** The median milliseconds of each query that the console makes, asked by an admin's browser. */
async function timeQueries(project: TestProject): Promise<Map<string, number>> {
  const { id, headers } = await project.member('console@example.com', { orgAdmin: true });
  const { run, webhook } = await idsIn(project);
  const ids: Variables = { FlowRun: run, WebhookDeliveries: webhook };
  const usual = {
    ...{ kind: 'connector', name: 'records', slug: 'records', connector: 'records', toVersion: 1 },
    ...{
      from: new Date(Date.now() - 30 * dayMs),
      to: new Date(),
      interval: 'day',
      orderBy: 'calls',
    },
    ...{ user: { email: 'member-7@example.com' }, tool: '/mcp/records/look-up-record', person: id },
    ...{ withArguments: false, pending: false, includeDenied: true },
  };
  const own: Record<string, Variables> = {
    FlowRuns: { flow: 'look-up' },
    PolicyGrid: { agent: 'analyst' },
    Validate: { source: `{driver: mcp, url: "${project.stack.runtime.url}/unused"}` },
  };
  const times = new Map<string, number>();
  for (const { name, source } of queries) {
    for (const variant of variants[name] ?? [{}]) {
      const variables = { ...usual, id: ids[name] ?? id, ...own[name], ...variant };
      const tries: number[] = [];
      while (tries.length < 7)
        tries.push(await wallMs(() => project.graphql(source, variables, headers)));
      const shown = Object.keys(variant).length > 0 ? ` ${JSON.stringify(variant)}` : '';
      times.set((name + shown).slice(0, 60), median(tries));
    }
  }
  return times;
}

/** On two organisations, of which the second has ten times as much of everything. */
export async function compareConsoleQueries(
  small: TestProject,
  large: TestProject,
): Promise<Target[]> {
  const usual = await timeQueries(small);
  const rows = [...(await timeQueries(large))].map(([name, ms]) => ({
    name,
    ms,
    growth: ms / usual.get(name)!,
  }));
  console.log(`\n${"The console's queries, median ms".padEnd(62)}     small     large`);
  for (const { name, ms } of rows) {
    const columns = [usual.get(name)!, ms].map((value) => value.toFixed(1).padStart(10));
    console.log(`  ${name.padEnd(60)}${columns.join('')}`);
  }
  const slowest = rows.toSorted((a, b) => b.ms - a.ms)[0]!;
  const steepest = rows.toSorted((a, b) => b.growth - a.growth)[0]!;
  return [
    {
      name: `slowest console query (${slowest.name})`,
      achieved: slowest.ms,
      unit: ' ms',
      atMost: 100,
    },
    {
      name: `10x all that is stored, console query (${steepest.name})`,
      achieved: steepest.growth,
      unit: 'x',
      atMost: 10,
    },
  ];
}
