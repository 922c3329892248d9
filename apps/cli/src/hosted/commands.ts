import { type Command, Option } from 'commander';
import type { DeployOptions } from './deploy.ts';
import type { PullOptions } from './pull.ts';
import type { HostedOptions } from './session.ts';

function hostedCommand(
  parent: Command,
  name: string,
  description: string,
  isDefault = false,
): Command {
  return parent
    .command(name, { isDefault })
    .description(description)
    .addOption(
      new Option('--url <url>', 'the control plane (default: the last login)').env('GANGWAY_URL'),
    )
    .addOption(
      new Option('--project <slug>', "the project (default: the login's)").env('GANGWAY_PROJECT'),
    )
    .option('--json', 'print the result as JSON');
}

/** The commands that are clients of a control plane's GraphQL API. */
export function registerHostedCommands(program: Command): void {
  hostedCommand(
    program,
    'login',
    'save a token with the admin scope, read from the terminal or standard input',
  ).action(async (options: HostedOptions) => (await import('./login.ts')).login(options));
  hostedCommand(program, 'logout', 'forget the saved token').action(
    async (options: HostedOptions) => (await import('./login.ts')).logout(options),
  );

  hostedCommand(program, 'deploy', 'make a hosted project match a folder, atomically')
    .argument('[dir]', 'the project folder', '.')
    .option('--dry-run', 'show the diff, and change nothing')
    .option('--force', 'overwrite edits that were made in the console or through the API')
    .option('--with-env', 'also set the variables of .env')
    .action(async (dir: string, options: DeployOptions) =>
      (await import('./deploy.ts')).deploy(dir, options),
    );

  hostedCommand(program, 'pull', "write a hosted project's resources to a folder")
    .argument('[dir]', 'the project folder', '.')
    .option('--force', 'overwrite local changes that were never deployed')
    .action(async (dir: string, options: PullOptions) =>
      (await import('./pull.ts')).pull(dir, options),
    );

  const env = program.command('env').description("manage a hosted project's variables");
  hostedCommand(env, 'list', 'list their names; values cannot be read', true).action(
    async (options: HostedOptions) => (await import('./env.ts')).listVariables(options),
  );
  hostedCommand(env, 'set', 'set one')
    .argument('<name>')
    .argument('[value]', "leave it out to be asked, which keeps it out of your shell's history")
    .action(async (name: string, value: string | undefined, options: HostedOptions) =>
      (await import('./env.ts')).setVariable(name, value, options),
    );
  hostedCommand(env, 'unset', 'remove some')
    .argument('<names...>')
    .action(async (names: string[], options: HostedOptions) =>
      (await import('./env.ts')).unsetVariables(names, options),
    );
  hostedCommand(env, 'push', "set those of a folder's .env")
    .argument('[dir]', 'the project folder', '.')
    .action(async (dir: string, options: HostedOptions) =>
      (await import('./env.ts')).pushVariables(dir, options),
    );
}
