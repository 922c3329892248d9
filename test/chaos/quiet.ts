import { fork } from 'node:child_process';
import { once } from 'node:events';

export interface Sampling {
  tenant: { tokensUrl: string; serviceToken: string; runtimeUrl: string; token: string };
  forMs: number;
  /** Between two requests of one kind. */
  pauseMs: number;
}

export interface Sample {
  act: string;
  sentAt: number;
  ms: number;
  /** 0 if no reply came. */
  status: number;
  failure?: string;
}

/**
 * A quiet organisation's client, its MCP server and the name server, in a process of their own. In
 * the one that makes the noise, they would wait for that process as well as for Gangway.
 */
export async function startQuiet() {
  const child = fork(new URL('./quiet-process.ts', import.meta.url));
  const ended = new AbortController();
  child.once('exit', () => ended.abort());
  const answer = async () => (await once(child, 'message', ended))[0];
  const addresses: { nameServer: string; serverPort: number } = await answer();
  return {
    ...addresses,
    /** From now on, a name that starts with `slow` takes 3 s. */
    slowNames: () => void child.send('slow names'),
    sample(sampling: Sampling): Promise<Sample[]> {
      child.send(sampling);
      return answer();
    },
    close: () => void child.kill(),
  };
}
