// Runs the quickstart, and beside it the host app, on another site.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const quickstart = fork(
  join(import.meta.dirname, '../start.ts'),
  ['--json', ...process.argv.slice(2)],
  {
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  },
);
quickstart.on('exit', (code) => process.exit(code ?? 1));

const [line] = await once(createInterface(quickstart.stdout!), 'line');
const { controlPlane, org, project, serviceToken } = JSON.parse(line);
Object.assign(process.env, {
  GANGWAY_URL: controlPlane,
  GANGWAY_ORG: org,
  GANGWAY_PROJECT: project,
  GANGWAY_SERVICE_TOKEN: serviceToken,
});
await import('./server.ts');
