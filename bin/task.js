// The package's scripts. Each installs and builds what it needs first.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { childEnv, onPath, onRecentNode, rerunOnNode24, run, runTied } from './node24.js';

// npm passes a signal to its shell, which dies without passing it on.
const parent = process.ppid;
setInterval(() => process.ppid === parent || process.kill(process.pid, 'SIGTERM'), 500).unref();

if (!onRecentNode) await rerunOnNode24();
process.channel?.unref();
process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const env = onPath(join(process.cwd(), 'node_modules', '.bin'), childEnv());
const [task, ...args] = process.argv.slice(2);

const failure = new AbortController();
const { signal } = failure;

/** A step that fails ends the task, and any step that runs beside it. */
async function must(running) {
  const code = await running;
  if (!code) return;
  failure.abort();
  process.exit(code);
}

const tool = (command, options, stdio = 'inherit') =>
  must(run(command, options, { env, signal, stdio, shell: process.platform === 'win32' }));
const node = (...options) => must(run(process.execPath, options, { env, signal }));
/** Standard output belongs to the task, which may print JSON there. */
const quietly = ['ignore', 2, 2];

async function install() {
  const stamp = 'node_modules/.gangway-lock';
  const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  // npm runs `prepare` right after an install of its own.
  if (task === 'prepare' && ['install', 'ci'].includes(process.env.npm_command)) return;
  await tool(
    'npm',
    ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'],
    quietly,
  );
  writeFileSync(stamp, wanted);
}

const build = () => tool('nx', ['run-many', '--targets', 'build'], quietly);

const codegen = ['--config', 'apps/web/codegen.yml'];

async function checkTheRest() {
  await tool('prettier', ['--check', '--log-level', 'warn', '.']);
  await tool('tsc', ['--project', '.']);
  await node('--conditions=gangway-source', 'libs/project/generate-schemas.js', '--check');
  await node('scripts/check-folders.js');
  await node('libs/contracts/generate-schemas.js', '--check');
  await node('scripts/generate.js', '--check');
  await tool('graphql-codegen', [...codegen, '--check']);
}

const tasks = {
  build: () => undefined,
  prepare: () => undefined,
  start: () => must(runTied(process.execPath, ['examples/start.ts', ...args])),
  test: async () => {
    const { provideChromium } = await import('../test/browser/chromium.ts');
    const withBrowser = provideChromium() || process.env.CI;
    const flags = ['--experimental-vm-modules', '--disable-warning=ExperimentalWarning'];
    const leftOut = withBrowser ? [] : ['--testPathIgnorePatterns', 'test/(browser|console)/'];
    await node(...flags, 'node_modules/jest/bin/jest.js', ...args, ...leftOut);
    if (!withBrowser)
      console.error('The browser tests did NOT run: Chromium could not be installed.');
  },
  // ESLint takes as long as all the rest.
  check: () => Promise.all([tool('eslint', ['--max-warnings', '0', '.']), checkTheRest()]),
  generate: async () => {
    // These write source, which the rest reads from the build.
    await node('libs/policy/generate-parsers.js');
    await node('--conditions=gangway-source', 'libs/project/generate-schemas.js');
    await build();
    await node('libs/contracts/generate-schemas.js');
    await node('scripts/generate.js', ...args);
    await tool('graphql-codegen', codegen);
  },
  conformance: () => node('test/conformance/run.ts', ...args),
  package: () => node('test/package/run.ts'),
  interop: () => node('test/interop/run.ts', ...args),
  chaos: () => node('test/chaos/run.ts', ...args),
  bench: () => node('bench/run.ts', ...args),
};

await install();
if (task !== 'generate') await build();
await tasks[task]();
