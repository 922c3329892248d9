import { bearer } from '../test/harness/index.ts';
import { createTenant, fileAudit, type Gangway, startGangway } from './gangway.ts';
import { mcpClient } from './mcp-client.ts';
import { type Contender, load, measure, type Pace } from './measure.ts';
import { serve } from './processes.ts';
import { type Benchmark, compare, printSamples, type Target } from './report.ts';
import { call, invoker, post, type Reply } from './requests.ts';
import {
  type CallArguments,
  calledTool,
  legacyRevision,
  modernRevision,
  serverPath,
} from './upstream/workload.ts';

const callsAtOnce = 32;
const doors = ['invoke', 're-export'];

interface Gateway extends Omit<Contender, 'act'> {
  send(input: CallArguments, worker: number): Reply;
}

async function gangwayDoors(gangway: Gangway, revision: string): Promise<Gateway[]> {
  const { project, users } = await createTenant(gangway, callsAtOnce, { revision });
  const exported = `${gangway.stack.runtime.url}/mcp/records`;
  const clients = [
    users.map((user) => invoker(user)),
    await Promise.all(users.map(({ token }) => mcpClient(exported, revision, bearer(token)))),
  ];
  return doors.map((door, index) => ({
    rows: {
      [`Gangway ${door}, runtime`]: gangway.runtime,
      [`Gangway ${door}, all in`]: gangway.allIn,
    },
    send: (input, worker) => clients[index]![worker]!(input),
    settle: () => fileAudit(project),
  }));
}

async function peers(
  cleanup: AsyncDisposableStack,
  server: string,
  revision: string,
): Promise<Gateway[]> {
  const gateways: Gateway[] = [];
  // It speaks no newer revision. Its REST route is its cheapest.
  if (revision !== modernRevision) {
    const { url, pid } = await serve(cleanup, 'peers/mcp-hub.ts', server);
    gateways.push({
      rows: { 'mcp-hub': [pid] },
      send: (input) => post(url, { server_name: 'records', tool: calledTool, arguments: input }),
    });
  }
  for (const [name, script] of [
    ['mcp-proxy', 'peers/mcp-proxy.ts'],
    ['raw floor', 'peers/call-floor.ts'],
  ] as const) {
    const { url, pid } = await serve(cleanup, script, server);
    gateways.push({ rows: { [name]: [pid] }, send: await mcpClient(url, revision) });
  }
  return gateways;
}

/** CPU per tool call, HTTP in and out, beside gateways that check and store nothing. */
export async function compareCalls(
  gangway: Gangway,
  revision: string,
  forms: CallArguments['form'][],
  pace: Pace,
  note = '',
): Promise<Target[]> {
  await using cleanup = new AsyncDisposableStack();
  const server = gangway.upstream + serverPath(undefined, revision);
  const gateways = [
    ...(await gangwayDoors(gangway, revision)),
    ...(await peers(cleanup, server, revision)),
  ];
  const callOf = ({ send }: Gateway, worker: number, form: CallArguments['form']): Promise<void> =>
    call((input) => send(input, worker), { form });
  for (const gateway of gateways) {
    await load(
      (worker) => callOf(gateway, worker, forms[worker % forms.length]),
      callsAtOnce,
      pace.warmUpMs,
    );
  }
  const targets: Target[] = [];
  for (const form of forms) {
    const contenders = gateways.map((gateway) => ({
      ...gateway,
      act: (worker: number) => callOf(gateway, worker, form),
    }));
    const samples = await measure(contenders, callsAtOnce, { ...pace, warmUpMs: 0 });
    const label = `${revision}, ${form}${note}`;
    printSamples(`CPU per tool call, ${label}`, samples, 'µs');
    const rivals = ['mcp-hub', 'mcp-proxy'].filter((name) => samples.has(name));
    for (const door of doors) {
      const achieved = compare(samples, `Gangway ${door}, runtime`, rivals);
      compare(samples, `Gangway ${door}, all in`, rivals);
      targets.push({ name: `${door}, ${label}, runtime`, achieved, unit: 'x', atLeast: 2 });
    }
  }
  return targets;
}

export const callsBenchmark: Benchmark = async (pace, cleanup) => {
  const gangway = await startGangway(cleanup);
  return [
    ...(await compareCalls(gangway, legacyRevision, ['json', 'events'], pace)),
    ...(await compareCalls(gangway, modernRevision, ['json', 'events'], pace)),
  ];
};
