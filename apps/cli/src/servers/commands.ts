import { type Command, InvalidArgumentError } from 'commander';
import type { DevOptions } from './dev.ts';
import type { Role } from './production.ts';

const roles: Record<Role, string> = {
  serve: 'run a control plane and a runtime, on PostgreSQL',
  'control-plane': 'run one control plane, on PostgreSQL',
  runtime: 'run one runtime',
};

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65534.');
}

export function registerServerCommands(program: Command): void {
  program
    .command('dev')
    .description('run a project folder on this machine, reloading on save')
    .argument('[dir]', 'the project folder', '.')
    .option(
      '--port <n>',
      'port of the control plane; the runtime takes the next; 0 picks free ones (default: 7400)',
      port,
    )
    .option(
      '--data <dir>',
      'where the database and keys are kept (default: .gangway in the project folder)',
    )
    .option('--json', 'print addresses and tokens as one line of JSON')
    .action(async (dir: string, options: DevOptions) =>
      (await import('./dev.ts')).runDev(dir, options),
    );

  for (const [role, description] of Object.entries(roles)) {
    program
      .command(role)
      .description(description)
      .option('--config <file>', "the operator's settings (default: gangway.toml)")
      .action(async (options: { config?: string }) =>
        (await import('./production.ts')).runProduction(role as Role, options),
      );
  }
}
