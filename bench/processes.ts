import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export interface Served {
  url: string;
  pid: number;
}

/** Starts a script under `bench/` that prints `{"url": ...}` once it listens. */
export function serve(
  cleanup: AsyncDisposableStack,
  script: string,
  ...args: string[]
): Promise<Served> {
  const path = fileURLToPath(new URL(script, import.meta.url));
  const child = spawn(process.execPath, [path, ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...process.env, NODE_ENV: 'production' },
  });
  cleanup.defer(() => void child.kill());
  return new Promise((resolve, reject) => {
    child.once('exit', (code) => reject(new Error(`${script} ended with code ${code}.`)));
    createInterface(child.stdout).once('line', (line) =>
      resolve({ url: JSON.parse(line).url, pid: child.pid! }),
    );
  });
}

const msPerTick = 10;

/** PostgreSQL's processes come and go, and one that has gone counts in its parent. */
function childCpuMs(pid: number): number {
  try {
    return cpuMs(pid);
  } catch {
    return 0;
  }
}

/** User and system time of a process, its threads and its children, from Linux's `/proc`. */
export function cpuMs(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  // utime, stime, cutime and cstime are fields 14 to 17 of proc_pid_stat(5).
  const ticks = stat
    .slice(stat.lastIndexOf(') ') + 2)
    .split(' ')
    .slice(11, 15);
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')
    .split(' ')
    .filter(Boolean);
  return [
    ...ticks.map((count) => Number(count) * msPerTick),
    ...children.map(Number).map(childCpuMs),
  ].reduce((total, ms) => total + ms);
}

/** The memory that a process has resident now (`VmRSS`), or the most that it has had (`VmHWM`). */
export function megabytes(pid: number, field: 'VmRSS' | 'VmHWM'): number {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return parseInt(status.split(`${field}:`)[1]!) / 1024;
}
