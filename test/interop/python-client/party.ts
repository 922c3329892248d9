import { join } from 'node:path';
import { cachedFolder, type Party, run } from '../programs.ts';

export const clientFolder = join(import.meta.dirname, '../../../clients/python');

/** An environment on the machine's own Python, with the client as it is in this checkout. */
export function withClient(name: string, packages: string[]) {
  const pip = (folder: string, ...specs: string[]) =>
    run(join(folder, 'bin/pip'), ['install', '--no-compile', ...specs]);
  const environment = cachedFolder(name, packages, (folder) => {
    run('python3', ['-m', 'venv', folder]);
    pip(folder, ...packages);
  });
  const install = () => {
    environment.install();
    pip(environment.path(), clientFolder);
  };
  return { path: environment.path, install, python: [environment.path('bin/python'), '-c'] };
}

export const checkers = withClient('python-checkers', ['ruff==0.17.8', 'mypy==2.5.0']);

export const party: Party = checkers;
