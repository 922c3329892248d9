import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CallOwner } from '../../common/calls.ts';
import type { PooledSession } from './pooled-session.ts';

/** Longer than a card waits for its answer, so that approving a call does not cost its state. */
const idleMs = 20 * 60_000;

/**
 * Holds at most `max` sessions. Room is made by the organisation that holds the most, so none
 * loses a session to another while it has less than an equal share.
 */
export class SessionPool {
  readonly #max: number;
  readonly #byOrg = new Map<string, Map<string, PooledSession>>();
  readonly #sweeper = setInterval(() => this.#dropIdle(), 60_000).unref();
  /** By organisation, the keys of the sessions that wait for review. */
  readonly #inDoubt = new Map<string, Set<string>>();
  #size = 0;

  constructor(max: number) {
    this.#max = max;
  }

  get(orgId: string, key: string): PooledSession | undefined {
    return this.#byOrg.get(orgId)?.get(key);
  }

  /** `key` must be free. */
  add(orgId: string, key: string, pooled: PooledSession): void {
    if (this.#size >= this.#max) this.#makeRoom(orgId);
    this.#byOrg.set(orgId, (this.#byOrg.get(orgId) ?? new Map()).set(key, pooled));
    this.#size++;
  }

  drop(orgId: string, key: string, pooled: PooledSession): void {
    const held = this.#byOrg.get(orgId);
    if (held?.get(key) !== pooled) return;
    held.delete(key);
    if (held.size === 0) this.#byOrg.delete(orgId);
    this.#size--;
    void pooled.retire();
  }

  /** An open stream goes on using its credential, so it must not outlast its owner's access. */
  review(orgId: string, concerns: (owner: CallOwner) => boolean): void {
    const underWay = this.#inDoubt.get(orgId);
    const keys = underWay ?? new Set<string>();
    for (const [key, { session, owner }] of this.#byOrg.get(orgId) ?? []) {
      if (session?.channel.sessionId && concerns(owner)) keys.add(key);
    }
    if (!underWay && keys.size > 0) void this.#dropWithdrawn(orgId, keys);
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    const all = [...this.#byOrg.values()].flatMap((held) => [...held.values()]);
    this.#byOrg.clear();
    this.#size = 0;
    await Promise.all(all.map((pooled) => pooled.retire()));
  }

  /** One at a time, since a change of a project concerns all of its sessions at once. */
  async #dropWithdrawn(orgId: string, keys: Set<string>): Promise<void> {
    this.#inDoubt.set(orgId, keys);
    // Caches have yet to hear of the same change.
    await nextTurn();
    for (const key of keys) {
      keys.delete(key);
      const pooled = this.get(orgId, key);
      if (pooled && (await pooled.owner.isWithdrawn())) this.drop(orgId, key, pooled);
    }
    this.#inDoubt.delete(orgId);
  }

  #makeRoom(newcomer: string): void {
    const share = (orgId: string): number =>
      this.#byOrg.get(orgId)!.size + (orgId === newcomer ? 1 : 0);
    const orgId = this.#byOrg
      .keys()
      .reduce((most, next) =>
        share(next) > share(most) || (share(next) === share(most) && next === newcomer)
          ? next
          : most,
      );
    const [key, pooled] = this.#byOrg
      .get(orgId)!
      .entries()
      .reduce((oldest, next) => (next[1].idleSince < oldest[1].idleSince ? next : oldest));
    this.drop(orgId, key, pooled);
  }

  #dropIdle(): void {
    const before = performance.now() - idleMs;
    for (const [orgId, held] of this.#byOrg) {
      for (const [key, pooled] of held) {
        if (pooled.idleSince < before) this.drop(orgId, key, pooled);
      }
    }
  }
}
