import {
  allWays,
  callsAtOnce,
  type Form,
  gangwayCalls,
  plainWays,
  type Send,
  type Way,
} from './call-ways.ts';
import { startGangway } from './gangway.ts';
import { mcpClient } from './mcp-client.ts';
import { type Contender, measure, type Pace } from './measure.ts';
import { serve } from './processes.ts';
import { type Benchmark, compare, printSamples, type Target } from './report.ts';
import { call, post } from './requests.ts';
import { calledTool, legacyRevision, modernRevision, serverPath } from './upstream/workload.ts';

/** Another gateway, in front of the benchmark's MCP server. */
export interface Peer {
  name: string;
  pid: number;
  send: Send;
}

export type StartPeers = (cleanup: AsyncDisposableStack, server: string) => Promise<Peer[]>;

interface Comparison {
  revision: string;
  /** For each form of the server's reply. */
  ways: Partial<Record<Form, Way[]>>;
  peers?: StartPeers;
  pem?: string;
  /** What tells its figures from those of `calls`. */
  note?: string;
}

const floor = 'raw floor';

function nodePeers(revision: string): StartPeers {
  return async (cleanup, server) => {
    const peers: Peer[] = [];
    // It speaks no newer revision. Its REST route is its cheapest.
    if (revision !== modernRevision) {
      const { url, pid } = await serve(cleanup, 'peers/mcp-hub.ts', server);
      const send: Send = (input) =>
        post(url, { server_name: 'records', tool: calledTool, arguments: input });
      peers.push({ name: 'mcp-hub', pid, send });
    }
    for (const [name, script] of [
      ['mcp-proxy', 'peers/mcp-proxy.ts'],
      [floor, 'peers/call-floor.ts'],
    ] as const) {
      const { url, pid } = await serve(cleanup, script, server);
      peers.push({ name, pid, send: await mcpClient(url, revision) });
    }
    return peers;
  };
}

/**
 * CPU per tool call, HTTP in and out, on processes that have all just started. Each of Gangway's
 * ways is held against the plain call of the cheapest peer.
 */
export async function compareCalls(
  { revision, ways, peers: startPeers = nodePeers(revision), pem, note }: Comparison,
  pace: Pace,
): Promise<Target[]> {
  await using cleanup = new AsyncDisposableStack();
  const gangway = await startGangway(cleanup, { pem });
  const peers = await startPeers(cleanup, gangway.upstream + serverPath(undefined, revision));
  const forms = Object.entries(ways) as [Form, Way[]][];
  const contenders: Contender[] = [];
  for (const [form, formWays] of forms) {
    for (const way of formWays) contenders.push(await gangwayCalls(gangway, way, revision, form));
    for (const { name, pid, send } of peers) {
      contenders.push({ rows: { [`${form}: ${name}`]: [pid] }, act: () => call(send, { form }) });
    }
  }
  const samples = await measure(contenders, callsAtOnce, pace);
  const label = note ? `${revision}, ${note}` : revision;
  printSamples(`CPU per tool call, ${label}`, samples, 'µs');
  return forms.flatMap(([form, formWays]) => {
    const rivals = peers.flatMap(({ name }) => (name === floor ? [] : `${form}: ${name}`));
    return formWays.flatMap(({ name }) =>
      Object.entries({ runtime: 2, 'all in': 2.5 }).map(([part, atLeast]) => ({
        name: `${name}, ${label}, ${form}, ${part}`,
        achieved: compare(samples, `${form}: Gangway ${name}, ${part}`, rivals),
        unit: 'x',
        atLeast,
      })),
    );
  });
}

/** Every way is tried with replies in events, which is how the official SDKs' servers answer. */
export const callsBenchmark: Benchmark = async (pace) => {
  const ways = { json: plainWays, events: allWays };
  return [
    ...(await compareCalls({ revision: legacyRevision, ways }, pace)),
    ...(await compareCalls({ revision: modernRevision, ways }, pace)),
  ];
};
