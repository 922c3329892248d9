import type { Dispatcher } from 'undici';
import { bearer } from '../test/harness/index.ts';
import { createUsers, type Gangway, startGangway } from './gangway.ts';
import { type Contender, measure } from './measure.ts';
import { post } from './post.ts';
import { serve } from './processes.ts';
import { type Benchmark, compare, printSamples, type Target } from './report.ts';
import { calledTool, legacyRevision, modernRevision, record } from './upstream/workload.ts';

const callsAtOnce = 32;
const doors = ['invoke', 're-export'];
const clientInfo = { name: 'bench', version: '1' };

type Send = (key: string, worker: number) => Promise<Dispatcher.ResponseData>;

let calls = 0;

function checked(send: Send): Contender['act'] {
  return async (worker) => {
    const key = `key ${calls++}`;
    const reply = await (await send(key, worker)).body.text();
    if (!reply.includes(record(key)))
      throw new Error(`A call gave a wrong result: ${reply.slice(0, 600)}`);
  };
}

/** An MCP client of one revision, which opens a session where the server wants one. */
async function mcpClient(url: string, revision: string, given = {}): Promise<Send> {
  const headers: Record<string, string> = { ...given, 'mcp-protocol-version': revision };
  const rpc = (id: number | undefined, method: string, params: object) =>
    post(url, { jsonrpc: '2.0', id, method, params }, headers);
  let _meta: object | undefined;
  if (revision === modernRevision) {
    Object.assign(headers, { 'mcp-method': 'tools/call', 'mcp-name': calledTool });
    _meta = {
      'io.modelcontextprotocol/protocolVersion': revision,
      'io.modelcontextprotocol/clientInfo': clientInfo,
      'io.modelcontextprotocol/clientCapabilities': {},
    };
  } else {
    const opened = await rpc(0, 'initialize', {
      protocolVersion: revision,
      capabilities: {},
      clientInfo,
    });
    await opened.body.dump();
    const session = opened.headers['mcp-session-id'];
    if (session) headers['mcp-session-id'] = String(session);
    await (await rpc(undefined, 'notifications/initialized', {})).body.dump();
  }
  return (key) => rpc(calls, 'tools/call', { name: calledTool, arguments: { key }, _meta });
}

async function gangwayContenders(
  gangway: Gangway,
  upstream: string,
  serverPath: string,
  revision: string,
): Promise<Contender[]> {
  const { url } = gangway.stack.runtime;
  const users = await createUsers(gangway, { upstream, serverPath, users: callsAtOnce });
  const headers = users.map(({ token }) => bearer(token));
  const path = `/mcp/records/${calledTool.replaceAll('_', '-')}`;
  const clients = await Promise.all(
    headers.map((own) => mcpClient(`${url}/mcp/records`, revision, own)),
  );
  const sends: Send[] = [
    (key, worker) => post(`${url}/v1/invoke`, { path, arguments: { key } }, headers[worker]),
    (key, worker) => clients[worker]!(key, worker),
  ];
  return doors.map((door, index) => ({
    rows: {
      [`Gangway ${door}, runtime`]: gangway.runtime,
      [`Gangway ${door}, all in`]: gangway.allIn,
    },
    act: checked(sends[index]!),
  }));
}

async function otherContenders(
  cleanup: AsyncDisposableStack,
  server: string,
  revision: string,
): Promise<Contender[]> {
  const contenders: Contender[] = [];
  for (const [name, script] of [
    ['mcp-proxy', 'peers/mcp-proxy.ts'],
    ['raw floor', 'peers/call-floor.ts'],
  ] as const) {
    const { url, pid } = await serve(cleanup, script, server);
    contenders.push({ rows: { [name]: [pid] }, act: checked(await mcpClient(url, revision)) });
  }
  if (revision === modernRevision) return contenders;
  // It speaks no newer revision. Its REST route is its cheapest.
  const { url, pid } = await serve(cleanup, 'peers/mcp-hub.ts', server);
  const send: Send = (key) =>
    post(url, { server_name: 'records', tool: calledTool, arguments: { key } });
  return [{ rows: { 'mcp-hub': [pid] }, act: checked(send) }, ...contenders];
}

/** CPU per tool call, HTTP in and out, beside gateways that check and store nothing. */
export const callsBenchmark: Benchmark = async (pace, cleanup) => {
  const { url: upstream } = await serve(cleanup, 'upstream/serve.ts');
  const gangway = await startGangway(cleanup);
  const targets: Target[] = [];
  for (const revision of [legacyRevision, modernRevision]) {
    for (const form of ['json', 'events']) {
      await using peers = new AsyncDisposableStack();
      const path = `/mcp/${revision}/${form}`;
      const contenders = [
        ...(await gangwayContenders(gangway, upstream, path, revision)),
        ...(await otherContenders(peers, upstream + path, revision)),
      ];
      const samples = await measure(contenders, callsAtOnce, pace);
      printSamples(`CPU per tool call, ${revision}, replies as ${form}`, samples, 'µs');
      const gateways = ['mcp-hub', 'mcp-proxy'].filter((name) => samples.has(name));
      for (const door of doors) {
        const achieved = compare(samples, `Gangway ${door}, runtime`, gateways);
        compare(samples, `Gangway ${door}, all in`, gateways);
        targets.push({
          name: `${door}, ${revision}, ${form}, runtime`,
          achieved,
          unit: 'x',
          atLeast: 2,
        });
      }
    }
  }
  return targets;
};
