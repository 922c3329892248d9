import { GangwayError } from '#contracts';
import type { RuntimeConnector } from '#contracts/internal';
import { FairPool, type Leave } from '#server';

/** So many calls in a row that got no answer make the next ones fail at once, for a while. */
const failuresToOpen = 8;
const openMs = 5000;
const queuedPerSlot = 8;
const maxWaitMs = 10_000;

/**
 * Caps the calls in flight to one connector, and fails fast while its server keeps failing. One
 * user's calls alone can neither fill it nor open it for the others.
 */
export class ConnectorGate {
  private readonly slots: FairPool;
  private failures = 0;
  /** The user whose calls those failures were, as long as it is only one. */
  private failingUser?: string;
  private openUntil = 0;
  private settingsSeen?: RuntimeConnector;

  constructor(slots: number) {
    this.slots = new FairPool({ size: slots, queue: slots * queuedPerSlot });
  }

  /** Gives a function that frees the slot. It must be called, and calling it twice is harmless. */
  async enter(connector: RuntimeConnector, user: string, signal?: AbortSignal): Promise<Leave> {
    this.assertHealthy(connector, user);
    const waitMs = Math.min(connector.timeoutMs, maxWaitMs);
    return this.slots.enter([user], { signal, waitMs, refusal: () => this.busy(connector) });
  }

  record(user: string, answered: boolean): void {
    if (this.failures === 0) this.failingUser = user;
    else if (this.failingUser !== user) this.failingUser = undefined;
    this.failures = answered ? 0 : this.failures + 1;
    if (this.failures >= failuresToOpen) this.openUntil = Date.now() + openMs;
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
      `${connector.displayName} has no room among its ${this.slots.size} calls in flight (limits.connector_calls_in_flight), so this one was not sent. Try again.`,
      { retryAfterSeconds: 1 },
    );
  }
}
