import { eventually } from './eventually.ts';

/** A server's log once all that has happened is written, for a test of what it must not hold. */
export async function wholeLog(node: { url: string; logs(): string }): Promise<string> {
  const marker = (await fetch(`${node.url}/v1/nothing`)).headers.get('x-request-id')!;
  return eventually(() => {
    const log = node.logs();
    if (!log.includes(marker)) throw new Error(`The log of ${node.url} is behind.`);
    return log;
  });
}
