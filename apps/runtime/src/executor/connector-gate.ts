import { GangwayError } from '#contracts';
import type { RuntimeConnector } from '#contracts/internal';

/** So many calls in a row that got no answer make the next ones fail at once, for a while. */
const failuresToOpen = 8;
const openMs = 5000;
const queuedPerSlot = 8;
const maxWaitMs = 10_000;

/** Caps the calls in flight to one connector, and fails fast while its server keeps failing. */
export class ConnectorGate {
  private inFlight = 0;
  private readonly queue = new Set<() => void>();
  private failures = 0;
  private openUntil = 0;
  private settingsSeen?: RuntimeConnector;

  constructor(private readonly slots: number) {}

  /** Gives the way to leave, which must be called, and may be called again. */
  async enter(connector: RuntimeConnector, signal?: AbortSignal): Promise<() => void> {
    this.assertHealthy(connector);
    if (this.inFlight < this.slots) this.inFlight++;
    else await this.wait(connector, signal);
    let inside = true;
    return () => {
      if (inside) this.leave();
      inside = false;
    };
  }

  private wait(connector: RuntimeConnector, signal?: AbortSignal): Promise<void> {
    if (this.queue.size >= this.slots * queuedPerSlot) throw this.busy(connector);
    return new Promise((resolve, reject) => {
      const end = (admitted: boolean): void => {
        this.queue.delete(admit);
        clearTimeout(timer);
        signal?.removeEventListener('abort', giveUp);
        if (admitted) resolve();
        else reject(this.busy(connector));
      };
      const admit = (): void => end(true);
      const giveUp = (): void => end(false);
      const timer = setTimeout(giveUp, Math.min(connector.timeoutMs, maxWaitMs));
      signal?.addEventListener('abort', giveUp);
      this.queue.add(admit);
    });
  }

  private leave(): void {
    const [next] = this.queue;
    if (next) next();
    else this.inFlight--;
  }

  record(answered: boolean): void {
    this.failures = answered ? 0 : this.failures + 1;
    if (this.failures >= failuresToOpen) this.openUntil = Date.now() + openMs;
  }

  private assertHealthy(connector: RuntimeConnector): void {
    if (this.settingsSeen !== connector) {
      // The project has changed, perhaps to mend this connector.
      this.settingsSeen = connector;
      this.failures = 0;
    }
    if (this.failures < failuresToOpen) return;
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
      `${connector.displayName} already has ${this.slots} calls in flight (limits.connector_calls_in_flight), so this one was not sent. Try again.`,
      { retryAfterSeconds: 1 },
    );
  }
}
