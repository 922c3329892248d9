import { spawn, spawnSync } from 'node:child_process';
import type { Socket } from 'node:net';

const onWindows = process.platform === 'win32';

/** Launchers such as `npx` start the server as their own child, so each gets a process group. */
export const ownGroup = !onWindows;

/** Signals a process and all that it started. */
export function signalTree(pid: number, signal: NodeJS.Signals): void {
  if (onWindows) return void spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
  try {
    process.kill(-pid, signal);
  } catch {
    // They have all ended.
  }
}

let reaper: Socket | undefined;

/** Has a tree ended if this process dies first, even by SIGKILL. Gives the function that undoes it. */
export function endWithThisProcess(pid: number): () => void {
  if (!reaper) {
    const child = spawn(process.execPath, [`${import.meta.dirname}/reaper-process.js`], {
      env: { PATH: process.env.PATH },
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    child.on('error', () => undefined).unref();
    reaper = (child.stdin as Socket).on('error', () => undefined).unref();
  }
  reaper.write(`${pid}\n`);
  return () => void reaper!.write(`${-pid}\n`);
}
