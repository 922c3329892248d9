import { type Command, InvalidArgumentError, Option } from 'commander';
import type { JsonObject } from '#contracts';
import { readJson } from '#contracts';
import type { JsonOption } from '../io/output.ts';
import type { FolderOptions } from './load-project.ts';
import type { ExplainOptions } from './policy.ts';
import type { ModelProbeOptions } from './probe-model.ts';
import type { ProbeOptions } from './probe.ts';

function jsonObject(text: string): JsonObject {
  try {
    if (text.trimStart().startsWith('{')) return readJson(text) as JsonObject;
  } catch {
    // Refused below.
  }
  throw new InvalidArgumentError(`Give a JSON object, such as '{"branch": "main"}'.`);
}

function folderCommand(parent: Command, name: string, description: string): Command {
  const overrides = new Option('--environment <name>', 'whose overrides apply');
  return parent
    .command(name)
    .description(description)
    .argument('[dir]', 'the project folder', '.')
    .addOption(overrides.choices(['dev', 'prod']).default('dev'))
    .option('--json', 'print the result as JSON');
}

/** The commands that need a project folder and no server. */
export function registerFolderCommands(program: Command): void {
  program
    .command('init')
    .description('write a working project')
    .argument('[dir]', 'the project folder', '.')
    .action(async (dir: string) => (await import('./init.ts')).init(dir));

  program
    .command('import')
    .description(
      'write connectors for the servers of Claude Desktop, Claude Code, Cursor or VS Code',
    )
    .argument('<file>', 'an mcp.json, .mcp.json, .claude.json or claude_desktop_config.json')
    .argument('[dir]', 'the project folder', '.')
    .option('--json', 'print the result as JSON')
    .action(async (file: string, dir: string, options: JsonOption) =>
      (await import('../import/import.ts')).importServers(file, dir, options),
    );

  program
    .command('docs')
    .description("list the manual's pages, or print one")
    .argument('[page]')
    .action(async (page?: string) => (await import('./docs.ts')).showDocs(page));

  folderCommand(program, 'validate', 'check a project folder, without a server')
    .option('--strict', 'fail on a warning too')
    .action(async (dir: string, options: FolderOptions) =>
      (await import('./validate.ts')).validate(dir, options),
    );

  const policy = program.command('policy').description("try a folder's policies on its mock users");
  folderCommand(policy, 'explain', 'show one decision, and the rule that makes it')
    .requiredOption('--user <email>', 'a mock user of gangway.yaml')
    .option('--connector <slug>', 'the connector')
    .addOption(
      new Option('--function <name>', 'a function, such as myapp/list-shifts').conflicts([
        'connector',
        'tool',
      ]),
    )
    .option('--tool <name>', "the tool's remote name (default: the connector as a whole)")
    .option('--agent <name>', 'an agent, or api, mcp or flow', 'analyst')
    .addOption(new Option('--mcp-server <name>', 'an MCP server').conflicts('agent'))
    .option('--client <host>', "an MCP client's host, or its metadata document's URL")
    .option('--arguments <json>', 'decide a call with these arguments, not the listing', jsonObject)
    .option('--sources <slugs>', 'the connectors that the model has read from', (text) =>
      text.split(','),
    )
    .option('--open-world', 'the server marks the tool open-world')
    .option('--read-only', 'the server marks the tool read-only')
    .option('--destructive', 'the server marks the tool destructive')
    .action(async (dir: string, options: ExplainOptions) =>
      (await import('./policy.ts')).explain(dir, options),
    );
  folderCommand(policy, 'test', 'run policy_tests/').action(
    async (dir: string, options: FolderOptions) =>
      (await import('./policy.ts')).runTests(dir, options),
  );

  folderCommand(
    program,
    'probe',
    "list a connector's tools, and call none; or hold a short conversation with a model",
  )
    .option('--connector <slug>', 'the connector')
    .addOption(new Option('--model <name>', 'the model').conflicts('connector'))
    .option('--user <email>', 'a mock user: fills in .user, and shows the decision for each tool')
    .action(async (dir: string, options: ProbeOptions | ModelProbeOptions, command: Command) => {
      if ('model' in options) return (await import('./probe-model.ts')).probe(dir, options);
      if (!('connector' in options)) command.error('error: give --connector or --model');
      return (await import('./probe.ts')).probe(dir, options);
    });
}
