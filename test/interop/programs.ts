import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** What a folder's `party.ts` exports. Its tests are the `*.interop.ts` files beside it. */
export interface Party {
  /** Does nothing the second time. */
  install(): void;
}

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'gangway/interop');

export function run(command: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  execFileSync(command, args, { env: { ...process.env, ...env }, stdio: 'pipe' });
}

/** A folder in the user's cache, which `make` fills once for each `recipe`. */
export function cachedFolder(name: string, recipe: unknown, make: (folder: string) => void) {
  const folder = join(cache, `${name}-${hash('sha256', JSON.stringify(recipe)).slice(0, 8)}`);
  const done = join(folder, '.done');
  return {
    path: (...parts: string[]) => join(folder, ...parts),
    install() {
      if (existsSync(done)) return;
      console.error(`Installing ${name} in ${folder}`);
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(cache, { recursive: true });
      make(folder);
      writeFileSync(done, '');
    },
  };
}

/** Programs from conda-forge, and from PyPI into the Python among them. It needs micromamba. */
export function programs(name: string, packages: { conda: string[]; pip?: string[] }) {
  return cachedFolder(name, packages, (folder) => {
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    run('micromamba', ['create', '--yes', '--prefix', folder, ...channel, ...packages.conda]);
    if (packages.pip) run(join(folder, 'bin/pip'), ['install', '--no-compile', ...packages.pip]);
  });
}
