import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { Argument, program } from 'commander';
import { callsBenchmark } from './calls.ts';
import { chatBenchmark } from './chat.ts';
import type { Pace } from './measure.ts';
import { firstTokenBenchmark, openChatsBenchmark } from './open-chats.ts';
import { type Benchmark, printTargets, type Target } from './report.ts';

const benchmarks: Record<string, Benchmark> = {
  chat: chatBenchmark,
  calls: callsBenchmark,
  'first-token': firstTokenBenchmark,
  'open-chats': openChatsBenchmark,
};

const full: Pace = { warmUpMs: 15_000, roundMs: 10_000, rounds: 3 };
const quick: Pace = { warmUpMs: 2000, roundMs: 2000, rounds: 1 };

program
  .name('npm run bench --')
  .addArgument(new Argument('[names...]', 'all unless named').choices(Object.keys(benchmarks)))
  .option('--check', 'fail if a target is missed')
  .option('--quick', 'one short round, which shows only that everything runs')
  .parse();
const options = program.opts<{ check?: boolean; quick?: boolean }>();

const peers = new URL('peers/', import.meta.url);
if (!existsSync(new URL('node_modules', peers))) {
  execFileSync('npm', ['ci', '--ignore-scripts'], { cwd: peers, stdio: 'inherit' });
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
const targets: Target[] = [];
for (const name of program.args.length > 0 ? program.args : Object.keys(benchmarks)) {
  await using cleanup = new AsyncDisposableStack();
  targets.push(...(await benchmarks[name]!(options.quick ? quick : full, cleanup)));
}

if (!printTargets(targets) && options.check) process.exitCode = 1;
