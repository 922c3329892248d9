import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachedFolder, type Party, run } from '../programs.ts';

const sources = ['main.go', 'go.mod', 'go.sum'].map((name) =>
  readFileSync(join(import.meta.dirname, name), 'utf8'),
);

/** It needs Go. */
export const built = cachedFolder('go-server', sources, (folder) =>
  run('go', ['build', '-C', import.meta.dirname, '-buildvcs=false', '-o', join(folder, 'server')]),
);

export const party: Party = { install: () => built.install() };
