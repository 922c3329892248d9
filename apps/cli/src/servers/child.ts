import { fork } from 'node:child_process';
import { once } from 'node:events';
import { GangwayError } from '#contracts';
import { Shutdown } from './shutdown.ts';

type Report = { ready: true } | { error: string };

export interface Child {
  /** Hands over the input, and waits until the child is serving. */
  start(input: object): Promise<void>;
}

/**
 * Forks one of this folder's `*-process` files. It loads its code at once, and starts when told. It
 * gets no `GANGWAY_*` variable, so it knows only its input. If it dies, everything stops.
 */
export function forkChild(
  name: 'runtime' | 'database',
  shutdown: Pick<Shutdown, 'add' | 'exit'>,
): Child {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !/^GANGWAY_/i.test(key)),
  );
  const child = fork(`${import.meta.dirname}/${name}-process.js`, {
    env,
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  const exited = once(child, 'exit');
  let serving = false;
  void exited.then(() => {
    if (!serving) return;
    console.error(`The ${name} process ended unexpectedly.`);
    shutdown.exit(1);
  });

  return {
    async start(input) {
      shutdown.add(async () => {
        serving = false;
        if (child.connected) child.disconnect();
        await exited;
      });
      child.send(input);
      const died = exited.then((): Report[] => [{ error: `The ${name} process could not start.` }]);
      const [report] = (await Promise.race([once(child, 'message'), died])) as [Report];
      if ('error' in report) throw new GangwayError('unavailable', report.error);
      serving = true;
    },
  };
}

/** The child's side. Ctrl-C reaches the whole group, but the parent decides the order of stopping. */
export function serveAsChild<Input>(
  start: (input: Input, shutdown: Shutdown) => Promise<void>,
): void {
  const shutdown = new Shutdown([]);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
  if (!process.connected) shutdown.exit(0);
  process.once('message', (input: Input) => {
    const report = (message: Report): unknown => process.connected && process.send?.(message);
    start(input, shutdown).then(
      () => report({ ready: true }),
      (error: Error) => report({ error: error.message }),
    );
  });
}
