import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { availableParallelism, cpus } from 'node:os';
import { Argument, program } from 'commander';
import { callsBenchmark } from './calls.ts';
import { chatBenchmark } from './chat.ts';
import { fairnessBenchmark } from './fairness/fairness.ts';
import type { Pace } from './measure.ts';
import { firstTokenBenchmark } from './first-token.ts';
import { gatewaysBenchmark } from './gateways/gateways.ts';
import { openChatsBenchmark, soakBenchmark } from './memory.ts';
import { providersBenchmark } from './providers.ts';
import { type Benchmark, printTargets, type Target } from './report.ts';
import { restBenchmark } from './rest.ts';
import { scaleBenchmark } from './scale/scale.ts';
import { printRecall } from './search/recall.ts';
import { storageBenchmark } from './storage.ts';
import { tenfoldBenchmark } from './tenfold/tenfold.ts';
import { wallMs } from './timing.ts';
import { tlsBenchmark } from './tls.ts';
import { githubSource } from './upstream/github.ts';
import { chatPageBenchmark } from './wide/chat-page.ts';
import { featuresBenchmark } from './wide/features.ts';
import { sizesBenchmark } from './wide/sizes.ts';
import { startUpBenchmark } from './wide/start-up.ts';

const benchmarks: Record<string, Benchmark> = {
  // Its tokeniser and its inputs are there only once the lines below have fetched them.
  tokens: async (...args) => (await import('./tokens/tokens.ts')).tokensBenchmark(...args),
  chat: chatBenchmark,
  providers: providersBenchmark,
  calls: callsBenchmark,
  gateways: gatewaysBenchmark,
  rest: restBenchmark,
  tls: tlsBenchmark,
  'first-token': firstTokenBenchmark,
  'open-chats': openChatsBenchmark,
  scale: scaleBenchmark,
  storage: storageBenchmark,
  sizes: sizesBenchmark,
  features: featuresBenchmark,
  tenfold: tenfoldBenchmark,
  'start-up': startUpBenchmark,
  'chat-page': chatPageBenchmark,
  fairness: fairnessBenchmark,
  soak: soakBenchmark,
};

const full: Pace = {
  warmUps: 20_000,
  roundMs: 1500,
  rounds: 5,
  soakMs: 600_000,
  organisations: 100,
};
const quick: Pace = { warmUps: 1000, roundMs: 1000, rounds: 1, soakMs: 10_000, organisations: 10 };

program
  .name('npm run bench --')
  .addArgument(new Argument('[names...]', 'all unless named').choices(Object.keys(benchmarks)))
  .option('--check', 'fail if a target is missed')
  .option('--quick', 'one short round, which shows only that everything runs')
  .option(
    '--seed <text>',
    'what the tools, results and answers follow from',
    String(randomInt(1e6)),
  )
  .action(measure);
program
  .command('search')
  .description("tool search's recall on public sets")
  .argument('<folders...>', 'checkouts of HowieHwong/MetaTool or icip-cas/LiveMCPBench')
  .action((folders: string[]) =>
    printRecall(folders).catch((error: Error) => program.error(error.message)),
  );
await program.parseAsync();

async function measure(): Promise<void> {
  const options = program.opts<{ check?: boolean; quick?: boolean; seed: string }>();
  process.env.GANGWAY_BENCH_SEED = options.seed;

  const peers = new URL('peers/', import.meta.url);
  execFileSync('npm', ['install', '--ignore-scripts', '--no-save', '--loglevel=error'], {
    cwd: peers,
    stdio: 'inherit',
  });
  githubSource();

  console.log(
    `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, seed ${options.seed}`,
  );
  let current: AsyncDisposableStack | undefined;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => void current?.disposeAsync().finally(() => process.exit(1)));
  }

  const targets: Target[] = [];
  for (const name of program.args.length > 0 ? program.args : Object.keys(benchmarks)) {
    await using cleanup = new AsyncDisposableStack();
    current = cleanup;
    const ms = await wallMs(async () =>
      targets.push(...(await benchmarks[name]!(options.quick ? quick : full, cleanup))),
    );
    console.log(`\n${name} took ${Math.round(ms / 1000)} s`);
  }

  if (!printTargets(targets) && options.check) process.exitCode = 1;
}
