import { createRequire } from 'node:module';
import { Command } from 'commander';
import { registerFolderCommands } from './folder/commands.ts';
import { registerHostedCommands } from './hosted/commands.ts';
import { registerKeyCommands } from './keys/commands.ts';
import { registerOrgCommands } from './org/commands.ts';
import { printable } from './io/output.ts';
import { registerServerCommands } from './servers/commands.ts';

const { version } = createRequire(import.meta.url)('gangway/package.json') as { version: string };

// Each command imports its code when it runs, so that `--help` and small commands start quickly.
const program = new Command('gangway')
  .description(
    'Lets AI agents use external MCP servers as the person who is chatting, under policy.',
  )
  .version(version)
  .showHelpAfterError('Run it with --help to see what it takes.');

registerFolderCommands(program);
registerServerCommands(program);
registerHostedCommands(program);
registerOrgCommands(program);
registerKeyCommands(program);

let json = false;
program.hook('preAction', (_program, command) => {
  // The one line of `dev --json` means that it is ready.
  json = command.opts().json === true && command.name() !== 'dev';
});

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  const { code, message } = error as Error & { code?: string };
  if (json) console.log(JSON.stringify({ error: { code, message } }));
  // A server that failed to start may hold the process open, so exit once the text is out.
  process.stderr.write(`error: ${printable(message)}\n`, () =>
    process.stdout.write('', () => process.exit(1)),
  );
}
