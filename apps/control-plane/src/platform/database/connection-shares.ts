import { AsyncLocalStorage } from 'node:async_hooks';
import { FairPool } from '#server';

const work = new AsyncLocalStorage<{ orgId?: string }>();

/** Kept for work that is no one organisation's, such as finding out who calls. */
const unsharedConnections = 1;
const maxWaitMs = 10_000;

/** Starts work that is nobody's, until `workFor` says whose. */
export function asNewWork<Result>(start: () => Result): Result {
  return work.run({}, start);
}

/** What this request asks of the database from now on counts towards the organisation's share. */
export function workFor(orgId: string): void {
  const current = work.getStore();
  if (current) current.orgId = orgId;
}

/** Keeps one organisation's slow statements, or its waits for a lock, from taking every connection. */
export class ConnectionShares {
  private readonly places: FairPool;

  constructor(connections: number) {
    const size = Math.max(connections - unsharedConnections, 1);
    this.places = new FairPool({ size, reserve: 1 / 4, queue: 20_000 });
  }

  use<Result>(statements: () => Promise<Result>): Promise<Result> {
    const orgId = work.getStore()?.orgId;
    return orgId ? this.places.run([orgId], statements, { waitMs: maxWaitMs }) : statements();
  }
}
