// Loaded into each server. It logs the CPU time of every long turn of the event loop, which unlike
// the time on the clock does not grow when other processes want the processor.
import { isMainThread } from 'node:worker_threads';

const loggedFromMs = 20;

function cpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

if (isMainThread) {
  let last = cpuMs();
  setInterval(() => {
    const stallMs = Math.round(cpuMs() - last);
    if (stallMs >= loggedFromMs) console.error(JSON.stringify({ stallMs }));
    last = cpuMs();
  }, 2).unref();
}
