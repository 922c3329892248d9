import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

export default async function setUp({ rootDir }) {
  // A process of its own, so that Node runs the harness and Jest's loader stays out of it.
  const keeper = fork(join(rootDir, 'test/harness/shared-stack.ts'), { execArgv: [] });
  const exited = once(keeper, 'exit');
  const [variables] = await Promise.race([once(keeper, 'message'), exited.then(() => [])]);
  if (!variables) throw new Error('The shared servers did not start.');
  Object.assign(process.env, variables);
  globalThis.stopSharedStack = () => {
    keeper.disconnect();
    return exited;
  };
}
