import type { Command } from 'commander';
import type { KeyOptions } from './keys.ts';

export function registerKeyCommands(program: Command): void {
  const keys = program.command('keys').description("manage a hosted control plane's keys");
  const command = (name: string, description: string): Command =>
    keys
      .command(name)
      .description(description)
      .option('--config <file>', "the operator's settings (default: gangway.toml)")
      .option('--json', 'print the result as JSON');

  command('status', 'show how many stored secrets each master key seals').action(
    async (options: KeyOptions) => (await import('./keys.ts')).showKeys(options),
  );
  command('rotate', 're-seal every stored secret under the first key of GANGWAY_MASTER_KEY')
    .option('--signing', 'replace the key that signs runtime tokens instead')
    .action(async (options: KeyOptions & { signing?: boolean }) => {
      const { rotateMasterKey, rotateSigningKey } = await import('./keys.ts');
      await (options.signing ? rotateSigningKey(options) : rotateMasterKey(options));
    });
}
