// `npm run interop`: Gangway against programs that others wrote, all on loopback.
import { spawnSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Argument, program } from 'commander';
import type { Party } from './programs.ts';

const all = globSync('*/party.ts', { cwd: import.meta.dirname })
  .map(dirname)
  .sort();

program
  .name('npm run interop --')
  .addArgument(new Argument('[parties...]', 'all unless named').choices(all))
  .option('-t, --test <name>', 'only the tests whose name matches')
  .parse();
const options = program.opts<{ test?: string }>();

function installFault({ install }: Party): string | undefined {
  try {
    install();
  } catch (error) {
    const { code, path, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return `${path} is missing`;
    return `it did not install:\n${message.trim().split('\n').slice(-5).join('\n')}`;
  }
}

function passes(name: string): boolean {
  const flags = ['--experimental-vm-modules', '--disable-warning=ExperimentalWarning'];
  const config = ['--config', join(import.meta.dirname, 'jest.config.js')];
  const only = options.test ? ['--testNamePattern', options.test] : [];
  const jest = ['node_modules/jest/bin/jest.js', `test/interop/${name}/`, ...config, ...only];
  return spawnSync(process.execPath, [...flags, ...jest], { stdio: 'inherit' }).status === 0;
}

const outcomes: string[] = [];
for (const name of program.args.length > 0 ? program.args : all) {
  const { party } = await import(`./${name}/party.ts`);
  const fault = installFault(party) ?? (passes(name) ? undefined : 'see its tests above');
  if (fault) process.exitCode = 1;
  outcomes.push(fault ? `FAILED ${name}: ${fault}` : `passed ${name}`);
}
console.log(`\n${outcomes.join('\n')}`);
