import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createProject, eventually } from '../test/harness/index.ts';
import { cachedFolder } from '../test/interop/programs.ts';
import { openApi, startRestApi } from '../test/servers/rest-api.ts';
import { stallMeter, stallReader } from './fairness/stalls.ts';
import {
  connectorFile,
  createTenant,
  fileAudit,
  type Gangway,
  newUser,
  startGangway,
} from './gangway.ts';
import { cpuMeter, measure, type Pace } from './measure.ts';
import { megabytes } from './processes.ts';
import { type Benchmark, compare, printFigure, printSamples, type Target } from './report.ts';
import { call, invoker } from './requests.ts';

const callsAtOnce = 32;
const octokit = '@octokit/openapi@24.0.0';
const githubFile = 'package/generated/api.github.com.json';

const githubDocument = cachedFolder('octokit-openapi', octokit, (folder) => {
  mkdirSync(folder);
  const tarball = execFileSync('npm', ['pack', '--silent', octokit], {
    cwd: folder,
    encoding: 'utf8',
  });
  execFileSync('tar', ['-xzf', tarball.trim(), githubFile], { cwd: folder });
});

/** With the credential and the policy of the benchmark's MCP connector. */
export function restConnector(url: string, openapi: string): string {
  return JSON.stringify({ ...JSON.parse(connectorFile(url)), driver: 'openapi', openapi });
}

/** From the deploy until a user is offered the tools, while another organisation makes calls. */
async function listGitHub(cleanup: AsyncDisposableStack): Promise<Target[]> {
  githubDocument.install();
  const api = await startRestApi(readFileSync(githubDocument.path(githubFile), 'utf8'));
  cleanup.defer(async () => void (await api.close()));
  const gangway = await startGangway(cleanup, { env: stallMeter });
  const { stack } = gangway;
  const neighbour = invoker((await createTenant(gangway, 1)).users[0]!);
  const project = await createProject({}, { stack });
  const user = await newUser(project);
  await call(neighbour);

  const servers = [stack.runtime.pid, stack.controlPlane.pid];
  const before = servers.map((pid) => megabytes(pid, 'VmRSS'));
  const stalls = stallReader(stack);
  stalls();
  const cpu = cpuMeter(gangway.allIn);
  const waits: number[] = [];
  let listing = true;
  const neighbouring = (async () => {
    for (; listing; await sleep(50)) {
      const began = performance.now();
      await call(neighbour);
      waits.push(performance.now() - began);
    }
  })();
  const began = performance.now();
  await project.deploy({ 'connectors/github.yaml': restConnector(api.url, api.documentUrl) });
  const count = await eventually(
    async () => {
      const { tools } = await user.tools('api');
      const { length } = tools.filter(({ path }: { path: string }) => path.startsWith('/api/'));
      if (length === 0) throw new Error('Nothing is listed.');
      return length;
    },
    { timeoutMs: 120_000, intervalMs: 50 },
  ).finally(() => (listing = false));
  const seconds = (performance.now() - began) / 1000;
  await neighbouring;

  const growth = servers.map((pid, index) => megabytes(pid, 'VmHWM') - before[index]!);
  const [runtimeStall, controlPlaneStall] = stalls();
  console.log(`\nGitHub's document: ${count} tools`);
  printFigure('CPU, all in', [cpu() / 1000], ' s');
  printFigure("the runtime's peak memory, over that before", [growth[0]!], ' MB');
  printFigure("the other organisation's calls", waits, ' ms');
  return [
    {
      name: "GitHub's document, until its tools are offered",
      achieved: seconds,
      unit: ' s',
      atMost: 5,
    },
    {
      name: "the control plane's peak memory, over that before",
      achieved: growth[1]!,
      unit: ' MB',
      atMost: 300,
    },
    {
      name: 'longest stall of the control plane',
      achieved: controlPlaneStall!,
      unit: ' ms',
      atMost: 100,
    },
    { name: 'longest stall of the runtime', achieved: runtimeStall!, unit: ' ms', atMost: 100 },
  ];
}

/** A REST result holds its JSON as text and as data. An MCP result may do so too, or be text alone. */
async function compareCalls(
  gangway: Gangway,
  pace: Pace,
  cleanup: AsyncDisposableStack,
): Promise<Target[]> {
  const api = await startRestApi(openApi({ '/records/{key}': { get: { operationId: 'record' } } }));
  cleanup.defer(async () => void (await api.close()));
  const files = { 'connectors/rest.yaml': restConnector(gangway.upstream, api.documentUrl) };
  const { project, users } = await createTenant(gangway, callsAtOnce, {}, files);
  const ways = [
    { name: 'REST', path: '/api/rest/record' },
    { name: 'MCP with text and data', input: { structured: true } },
    { name: 'MCP with text alone' },
  ];
  const contenders = ways.map(({ name, path, input }) => ({
    rows: { [`${name}, runtime`]: gangway.runtime, [`${name}, all in`]: gangway.allIn },
    act: (worker: number) => call(invoker(users[worker]!, path), input),
    settle: () => fileAudit(project),
  }));
  await eventually(() => contenders[0]!.act(0));
  const samples = await measure(contenders, callsAtOnce, { ...pace, rounds: 2 * pace.rounds + 1 });
  printSamples('CPU per warm call', samples, 'µs');
  return ways.slice(1).map(({ name }) => {
    const achieved = compare(samples, 'REST, runtime', [`${name}, runtime`]);
    compare(samples, 'REST, all in', [`${name}, all in`]);
    return { name: `a call by ${name}, over a REST call`, achieved, unit: 'x', atLeast: 1 };
  });
}

export const restBenchmark: Benchmark = async (pace, cleanup) => {
  const first = cleanup.use(new AsyncDisposableStack());
  const listed = await listGitHub(first);
  await first.disposeAsync();
  return [...listed, ...(await compareCalls(await startGangway(cleanup), pace, cleanup))];
};
