// Keeps the suite's shared servers running until its parent lets go.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onPostgres, openEmbedded } from './database.ts';
import { startStack } from './stack.ts';

const folder = await mkdtemp(join(tmpdir(), 'gangway-suite-'));
const template = join(folder, 'empty');
if (!onPostgres) await (await openEmbedded(template)).drop();
process.env.GANGWAY_TEST_TEMPLATE = template;

const stack = await startStack();
const stop = async () => {
  await stack.stop();
  await rm(folder, { recursive: true });
  process.exit();
};
if (!process.connected) await stop();
process.once('disconnect', stop).on('SIGINT', () => undefined);

const { env, controlPlane, runtime } = stack;
const describe = ({ url, logFile }) => ({ url, logFile });
process.send!({
  GANGWAY_TEST_TEMPLATE: template,
  GANGWAY_TEST_STACK: JSON.stringify({
    env,
    controlPlane: describe(controlPlane),
    runtime: describe(runtime),
  }),
});
