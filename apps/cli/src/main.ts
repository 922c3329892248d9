import { Command } from 'commander';
import { registerKeyCommands } from './keys/commands.ts';
import { registerServerCommands } from './servers/commands.ts';

// Each command imports its code when it runs, so that `--help` and small commands start quickly.
const program = new Command('gangway')
  .description(
    'Lets AI agents use external MCP servers as the person who is chatting, under policy.',
  )
  .showHelpAfterError('Run it with --help to see what it takes.');

registerServerCommands(program);
registerKeyCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(1);
}
