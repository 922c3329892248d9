// Reads the ids of process trees as they start, and their negatives as they end. Its input closes
// when its parent dies, in whatever way, and it then ends the trees that are left.
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { signalTree } from './process-tree.ts';

const trees = new Set<number>();
for await (const line of createInterface(process.stdin)) {
  const pid = Number(line);
  if (pid > 0) trees.add(pid);
  else trees.delete(-pid);
}
for (const pid of trees) signalTree(pid, 'SIGTERM');
if (trees.size > 0) await delay(1000);
for (const pid of trees) signalTree(pid, 'SIGKILL');
