import { GangwayError } from '#contracts';
import type { RuntimeConnector } from '#contracts/internal';
import { Shares } from './shares.ts';

/** So many calls in a row that got no answer make the next ones fail at once, for a while. */
const failuresToOpen = 8;
const openMs = 5000;
const queuedPerSlot = 8;
const maxWaitMs = 10_000;

type Leave = () => void;

/**
 * Caps the calls in flight to one connector, and fails fast while its server keeps failing. One
 * user alone can bring about neither for the others.
 */
export class ConnectorGate {
  private readonly slots: Shares;
  private readonly places: Shares;
  private readonly queue = new Set<{ user: string; admit(): void }>();
  private failures = 0;
  /** The user whose calls those failures were, as long as it is only one. */
  private failingUser?: string;
  private openUntil = 0;
  private settingsSeen?: RuntimeConnector;

  constructor(slots: number) {
    this.slots = new Shares(slots);
    this.places = new Shares(slots * queuedPerSlot);
  }

  /** Gives the way to leave, which must be called, and may be called again. */
  async enter(connector: RuntimeConnector, user: string, signal?: AbortSignal): Promise<Leave> {
    this.assertHealthy(connector, user);
    return this.slots.admits(user) ? this.occupy(user) : this.wait(connector, user, signal);
  }

  record(user: string, answered: boolean): void {
    if (this.failures === 0) this.failingUser = user;
    else if (this.failingUser !== user) this.failingUser = undefined;
    this.failures = answered ? 0 : this.failures + 1;
    if (this.failures >= failuresToOpen) this.openUntil = Date.now() + openMs;
  }

  private occupy(user: string): Leave {
    const free = this.slots.take(user);
    return () => {
      free();
      this.queue
        .values()
        .find((waiter) => this.slots.admits(waiter.user))
        ?.admit();
    };
  }

  private wait(connector: RuntimeConnector, user: string, signal?: AbortSignal): Promise<Leave> {
    if (!this.places.admits(user)) throw this.busy(connector);
    const freePlace = this.places.take(user);
    return new Promise((resolve, reject) => {
      const end = (admitted: boolean): void => {
        freePlace();
        this.queue.delete(waiter);
        clearTimeout(timer);
        signal?.removeEventListener('abort', giveUp);
        if (admitted) resolve(this.occupy(user));
        else reject(this.busy(connector));
      };
      const waiter = { user, admit: () => end(true) };
      const giveUp = (): void => end(false);
      const timer = setTimeout(giveUp, Math.min(connector.timeoutMs, maxWaitMs));
      signal?.addEventListener('abort', giveUp);
      this.queue.add(waiter);
    });
  }

  private assertHealthy(connector: RuntimeConnector, user: string): void {
    if (this.settingsSeen !== connector) {
      // The project has changed, perhaps to mend this connector.
      this.settingsSeen = connector;
      this.failures = 0;
    }
    if (this.failures < failuresToOpen || (this.failingUser ?? user) !== user) return;
    const waitMs = this.openUntil - Date.now();
    if (waitMs > 0) {
      const retryAfterSeconds = Math.ceil(waitMs / 1000);
      throw new GangwayError(
        'unavailable',
        `${connector.displayName} keeps failing, so this call was not sent. Try again in ${retryAfterSeconds} s.`,
        { retryAfterSeconds },
      );
    }
    // This call tests the server. The others go on failing fast until it is answered.
    this.openUntil = Date.now() + openMs;
  }

  private busy(connector: RuntimeConnector): GangwayError {
    return new GangwayError(
      'rate_limited',
      `${connector.displayName} has no room among its ${this.slots.limit} calls in flight (limits.connector_calls_in_flight), so this one was not sent. Try again.`,
      { retryAfterSeconds: 1 },
    );
  }
}
