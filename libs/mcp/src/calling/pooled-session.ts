import { setTimeout as delay } from 'node:timers/promises';
import type { Endpoint } from '../wire/exchange.ts';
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
  /** Not a `Set`: V8 links its discarded tables, which keeps ended calls until a full collection. */
  readonly #calls: CallExchange[] = [];
  /** The newest, whose credential is the likeliest to work. */
  #endpoint: Endpoint;
  #retired = false;
  #closing?: Promise<void>;
  #stream?: { abort: AbortController; ready: Promise<unknown>; at: number; ended: boolean };

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
    this.opening = withinConnectTimeout(endpoint.connectTimeoutMs, async (signal) => {
      return (this.session = await Session.open(endpoint, signal));
    });
  }

  enter(call: CallExchange): void {
    this.#calls.push(call);
    this.#endpoint = call.endpoint;
  }

  leave(call: CallExchange): void {
    this.#calls.splice(this.#calls.indexOf(call), 1);
    if (this.#retired) void this.retire();
  }

  async retire(): Promise<void> {
    this.#retired = true;
    if (this.#calls.length > 0) return;
    this.#stream?.abort.abort();
    this.#closing ??= this.opening.then(
      (session) => session.close(this.#endpoint),
      () => undefined,
    );
    await this.#closing;
  }

  /**
   * Many 2025 servers ask their questions on the session's own stream, and drop them if it is not
   * open. Such a question names no call, so only a session with a single caller may hear it. The
   * stream is opened by a call and never by itself, and a server that declines is not asked again.
   */
  hearQuestions(session: Session): Promise<unknown> {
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
        onInputRequest: async (...request) => this.#calls.at(-1)?.onInputRequest(...request),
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
