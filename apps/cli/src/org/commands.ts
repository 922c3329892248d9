import { type Command, Option } from 'commander';
import { daysOption } from '../io/new-token.ts';

function operatorCommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--config <file>', "the operator's settings (default: gangway.toml)")
    .option('--json', 'print the result as JSON');
}

/** Commands that work on the control plane's database. Each loads the server only when it runs. */
export function registerOrgCommands(program: Command): void {
  const organisations = () => import('./organisations.ts');
  const org = program
    .command('org')
    .description("set up organisations, in a control plane's database");
  operatorCommand(
    org,
    'create <slug>',
    "make an organisation, and print its first admin's invitation",
  )
    .requiredOption('--admin <email>', 'the first admin')
    .option('--name <name>', 'the name that people see (default: the slug)')
    .option('--project <slug>', 'its first project', 'main')
    .action(async (slug, options) => (await organisations()).createOrganisation(slug, options));
  operatorCommand(
    org,
    'admin <slug> <email>',
    'make someone an admin, allow passwords, and print a link that sets theirs',
  ).action(async (slug, email, options) =>
    (await organisations()).appointAdmin(slug, email, options),
  );
  operatorCommand(org, 'token <slug>', 'print a new admin token for the whole organisation')
    .option('--name <name>', 'what the console and the audit log call it', 'operator')
    .addOption(daysOption())
    .action(async (slug, options) => (await organisations()).createAdminToken(slug, options));

  const credentials = () => import('./runtime-credentials.ts');
  const runtimes = program
    .command('runtime-credentials')
    .description('manage the secrets by which runtimes are known');
  operatorCommand(runtimes, 'create <name>', 'make a credential, and print its secret')
    .option('--org <slugs...>', 'the organisations that it serves')
    .addOption(new Option('--all', 'serve every organisation').conflicts('org'))
    .action(async (name, options) => (await credentials()).createCredential(name, options));
  operatorCommand(runtimes, 'list', 'list the credentials').action(async (options) =>
    (await credentials()).listCredentials(options),
  );
  operatorCommand(
    runtimes,
    'rotate <name>',
    'print a new secret, and end the earlier ones after a while',
  )
    .option('--grace <minutes>', 'how long the earlier secrets go on working', '60')
    .action(async (name, options) => (await credentials()).rotateCredential(name, options));
  operatorCommand(runtimes, 'revoke <name>', 'end all secrets of a credential at once').action(
    async (name, options) => (await credentials()).revokeCredential(name, options),
  );
}
