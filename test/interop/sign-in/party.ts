import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachedFolder, type Party, programs, run } from '../programs.ts';

const npmPackages = ['mcp-remote@0.15.1', '@modelcontextprotocol/inspector@2.12.0'];
const goSdk = 'github.com/modelcontextprotocol/go-sdk@v1.8.0';
const goSource = join(import.meta.dirname, 'client.go');

export const python = programs('mcp-python', {
  conda: ['python=3.12', 'pip'],
  pip: ['mcp==2.3.0'],
});

export const npm = cachedFolder('mcp-clients', npmPackages, (folder) =>
  run('npm', ['install', '--prefix', folder, '--ignore-scripts', ...npmPackages]),
);

export const go = cachedFolder(
  'mcp-go-client',
  [goSdk, readFileSync(goSource, 'utf8')],
  (folder) => {
    cpSync(goSource, join(folder, 'main.go'));
    for (const command of ['mod init client', `get ${goSdk}`, 'build -mod=mod -o client'])
      run('go', ['-C', folder, ...command.split(' ')]);
  },
);

export const party: Party = {
  install() {
    for (const program of [python, npm, go]) program.install();
  },
};
