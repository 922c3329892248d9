import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';

/** With `node --import`, makes a program listen on 127.0.0.1 alone. */
export const loopbackPreload = new URL('loopback-preload.js', import.meta.url).href;

/** The MCP project's reference server, in a process of its own. */
export async function startEverything() {
  const entry = createRequire(import.meta.url).resolve(
    '@modelcontextprotocol/server-everything/dist/index.js',
  );
  const child = fork(entry, ['streamableHttp'], {
    execArgv: ['--import', loopbackPreload],
    // One of its tools returns the environment, so it gets none of ours.
    env: { PORT: '0' },
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  const [{ port }] = await Promise.race([
    once(child, 'message'),
    exited.then(([code]) => Promise.reject(new Error(`server-everything exited with ${code}.`))),
  ]);
  return {
    url: `http://127.0.0.1:${port}/mcp`,
    async close() {
      child.kill();
      await exited;
    },
  };
}
