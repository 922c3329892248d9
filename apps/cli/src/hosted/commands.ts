import { type Command, Option } from 'commander';
import { daysOption } from '../io/new-token.ts';
import type { DeployOptions } from './deploy.ts';
import type { PullOptions } from './pull.ts';
import type { HostedOptions } from './session.ts';
import type { TokenOptions } from './tokens.ts';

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
    .option('--strict', 'change nothing, and fail, if there is any warning')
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

  const project = program.command('project').description("manage an organisation's projects");
  hostedCommand(project, 'list', 'list them', true).action(async (options: HostedOptions) =>
    (await import('./projects.ts')).listProjects(options),
  );
  hostedCommand(project, 'create', 'make an empty one')
    .argument('<slug>')
    .action(async (slug: string, options: HostedOptions) =>
      (await import('./projects.ts')).createProject(slug, options),
    );

  const token = program.command('token').description('manage service tokens');
  hostedCommand(token, 'list', "list a project's", true)
    .option('--org', "list all of the organisation's")
    .action(async (options: TokenOptions) => (await import('./tokens.ts')).listTokens(options));
  hostedCommand(token, 'create', 'make one for a project, and print its secret')
    .argument('<name>')
    .option('--org', 'make it for the whole organisation')
    .addOption(
      new Option('--scope <scopes...>', 'admin deploys, and tokens vouches for embedded users')
        .choices(['admin', 'tokens', 'scim'])
        .default(['admin']),
    )
    .addOption(daysOption())
    .action(async (name: string, options: TokenOptions) =>
      (await import('./tokens.ts')).createToken(name, options),
    );
  hostedCommand(token, 'revoke', 'end one at once')
    .argument('<id>', 'as "token list" shows it')
    .action(async (id: string, options: HostedOptions) =>
      (await import('./tokens.ts')).revokeToken(id, options),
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
