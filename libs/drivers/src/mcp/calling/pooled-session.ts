import { setTimeout as delay } from 'node:timers/promises';
import type { CallOwner } from '../../common/calls.ts';
import type { Endpoint } from '../../common/driver.ts';
import { Rejection, withinConnectTimeout } from '../wire/faults.ts';
import { Session } from '../wire/session.ts';
import type { CallExchange } from './call.ts';

/** Some servers send the stream's headers only with its first event. */
const streamPatienceMs = 250;
const reopenAfterMs = 5000;

/** A session that calls share. Once retired, it closes when its last call has ended. */
export class PooledSession {
  readonly opening: Promise<Session>;
  /** Set once `opening` has resolved, which spares warm calls the wait. */
  session?: Session;
  /** Whether a call has had a result in it, and so may have left something at the server. */
  holdsState = false;
  /** The handles of its tasks that have not ended. Ending the session at the server could end them. */
  readonly tasks = new Set<string>();
  /** As of the newest call. */
  owner: CallOwner;
  /** Not a `Set`: V8 links its discarded tables, which keeps ended calls until a full collection. */
  readonly #calls: CallExchange[] = [];
  /** The newest, whose credential is the likeliest to work. */
  #endpoint: Endpoint;
  #leftAt = performance.now();
  #retired = false;
  #closing?: Promise<void>;
  #stream?: { abort: AbortController; ready: Promise<unknown>; at: number; ended: boolean };

  /** `onOpened` is called before any call goes on, and with nothing if the handshake failed. */
  constructor(owner: CallOwner, endpoint: Endpoint, onOpened: (session?: Session) => void) {
    this.owner = owner;
    this.#endpoint = endpoint;
    this.opening = withinConnectTimeout(endpoint.connectTimeoutMs, async (signal) => {
      return (this.session = await Session.open(endpoint, signal));
    }).finally(() => onOpened(this.session));
    // Its callers may all have given up.
    this.opening.catch(() => undefined);
  }

  get idleSince(): number {
    return this.#calls.length > 0 ? Infinity : this.#leftAt;
  }

  enter(owner: CallOwner, call: CallExchange): void {
    this.owner = owner;
    this.#calls.push(call);
    this.#endpoint = call.endpoint;
  }

  leave(call: CallExchange): void {
    this.#calls.splice(this.#calls.indexOf(call), 1);
    this.#leftAt = performance.now();
    if (this.#retired) void this.retire();
  }

  async retire(): Promise<void> {
    this.#retired = true;
    if (this.#calls.length > 0) return;
    this.#stream?.abort.abort();
    this.#closing ??= this.opening.then(
      (session) => (this.tasks.size > 0 ? undefined : session.close(this.#endpoint)),
      () => undefined,
    );
    await this.#closing;
  }

  /**
   * Opens the own stream of a session with an id. Many 2025 servers ask their questions there, and
   * some ping there and end a session that does not answer. The stream is opened by a call and never
   * by itself, and a server that declines is not asked again.
   */
  listen(session: Session): Promise<unknown> {
    const last = this.#stream;
    if (last && !(last.ended && Date.now() - last.at > reopenAfterMs)) return last.ready;
    const abort = new AbortController();
    const current = (): Endpoint => this.#endpoint;
    const opened: Promise<void> = session.channel
      .openStream({
        get endpoint() {
          return current();
        },
        signal: abort.signal,
        endless: true,
        onNotification: (method, params) => {
          // A log message names no call, so with several in flight it is nobody's.
          if (method === 'notifications/message' && this.#calls.length > 1) return;
          for (const call of this.#calls) call.onNotification(method, params);
        },
        onInputRequest: async (...request) =>
          this.#calls.findLast((call) => call.canAsk)?.onInputRequest(...request),
      })
      .then(
        ({ ended }) => void ended.then(() => (stream.ended = true)),
        (fault) => {
          stream.ended = !(fault instanceof Rejection) || fault.passing || fault.status === 401;
        },
      );
    const ready: Promise<unknown> = Promise.race([opened, delay(streamPatienceMs)]);
    const stream = { abort, ready, at: Date.now(), ended: false };
    this.#stream = stream;
    return ready;
  }
}
