// Runs the official suite's client and authorization server scenarios against a real control plane and runtime.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { parse } from 'yaml';
import { listen } from '../../examples/loopback.ts';
import { root, startStack } from '../harness/index.ts';
import { startModel } from '../servers/model.ts';
import { authorizationScenarios, runAuthorizationServer } from './authorization-server.ts';
import { drive, type Scenario } from './driver.ts';

const suite = join(root, 'node_modules/@modelcontextprotocol/conformance');
const preload = new URL('preload.js', import.meta.url).href;
const results = join(root, 'test-results/conformance');

/** Beside the scenarios that each revision requires. */
const extras = {
  '2026-07-28': ['auth/client-credentials-basic', 'auth/client-credentials-jwt'],
  '2025-11-25': [],
};

/** Here the right course is to give up, and the suite's checks say whether that was done in time. */
const endsInRefusal = [
  'auth/scope-retry-limit',
  'auth/resource-mismatch',
  'auth/iss-supported-missing',
  'auth/iss-wrong-issuer',
  'auth/iss-unexpected',
  'auth/iss-normalized',
  'auth/metadata-issuer-mismatch',
];

/** A warning counts as a failure, as it does when the suite runs one scenario. */
function problemsOf(revision: string, name: string): string[] {
  const [file] = globSync(`${results}/${revision}/${name}-2???-*/checks.json`);
  const checks = file ? JSON.parse(readFileSync(file, 'utf8')) : [];
  if (!checks.some(({ status }) => status === 'SUCCESS'))
    checks.push({ status: 'FAILURE', id: 'no check passed' });
  return checks
    .filter(({ status }) => status === 'FAILURE' || status === 'WARNING')
    .map(({ id, errorMessage, description = '' }) => `${id}: ${errorMessage ?? description}`);
}

async function runRevision(revision: string, more: string[]): Promise<boolean> {
  const required: string[] = parse(
    readFileSync(`${suite}/requirements/${revision}.yaml`, 'utf8'),
  ).client;
  const names = [...required, ...more];
  const faults = new Map(names.map((name) => [name, ['the scenario did not run to its end']]));
  const driver = await listen(async (request, response) => {
    const scenario = (await json(request)) as Scenario;
    const { name } = scenario;
    if (names.includes(name)) {
      const fault = await drive(scenario, stack, model.url).catch((error: Error) => error);
      faults.set(name, fault && !endsInRefusal.includes(name) ? [`driver: ${fault.message}`] : []);
    }
    response.end();
  });

  const command = `node test/conformance/client.js ${driver.origin}`;
  const options = [
    '--requirements',
    revision,
    '--timeout',
    '100000',
    '-o',
    join(results, revision),
  ];
  const child = spawn(
    process.execPath,
    ['--import', preload, `${suite}/dist/index.js`, 'client', '--command', command, ...options],
    { cwd: root, stdio: 'ignore' },
  );
  const [exitCode] = await once(child, 'exit');
  await driver.close();

  const failed = names.filter((name) => {
    const problems = [...faults.get(name)!, ...problemsOf(revision, name)];
    console.log(`${problems.length > 0 ? '✗' : '✓'} ${revision} ${name}`);
    for (const problem of problems) console.log(`    ${problem}`);
    return problems.length > 0;
  });
  const passed = (some: string[]) =>
    `${some.filter((name) => !failed.includes(name)).length} of ${some.length}`;
  console.log(`${revision}: ${passed(required)} required scenarios passed`);
  if (more.length > 0) console.log(`Client credentials: ${passed(more)} passed`);
  if (exitCode !== 0)
    console.log(`The suite exited with ${exitCode}. Its checks are in ${results}.`);
  return failed.length === 0 && exitCode === 0;
}

async function runAsAuthorizationServer(): Promise<boolean> {
  const command = ['--import', preload, `${suite}/dist/index.js`];
  const ended = await runAuthorizationServer(stack, command, join(results, 'authorization'));
  const problems = authorizationScenarios.flatMap((name) => {
    const found = problemsOf('authorization', `authorization-server-${name}`);
    console.log([`${found.length > 0 ? '✗' : '✓'} ${name}`, ...found].join('\n    '));
    return found;
  });
  return ended && problems.length === 0;
}

rmSync(results, { recursive: true, force: true });
// Some scenarios name hosts that do not belong to the suite. None of those may be dialled.
const stack = await startStack({
  env: { GANGWAY_MCP_CLIENT_ALLOWED_HOSTS: 'localhost,127.0.0.1' },
});
const model = await startModel(({ step, prompt, tool }) =>
  step === 0 ? { calls: [{ name: tool(prompt) }] } : 'Done.',
);
try {
  if (!(await runAsAuthorizationServer())) process.exitCode = 1;
  for (const [revision, more] of Object.entries(extras)) {
    if (!(await runRevision(revision, more))) process.exitCode = 1;
  }
} finally {
  await Promise.all([stack.stop(), model.close()]);
}
