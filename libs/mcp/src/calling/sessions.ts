import { LRUCache } from 'lru-cache';
import type { Endpoint } from '../wire/exchange.ts';
import type { Session } from '../wire/session.ts';
import {
  answeredAttempt,
  failedResult,
  faultedAttempt,
  sessionLoss,
  unconnectedAttempt,
} from './attempts.ts';
import { type CallAttempt, CallExchange, type ToolCall } from './call.ts';
import { PooledSession } from './pooled-session.ts';
import { lacksCompletion } from './questions.ts';

const idleMs = 10 * 60_000;

/** Others may be waiting for the same handshake, so a caller who gives up leaves it running. */
function unlessAborted<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Calls tools over a bounded pool of sessions. A call that may have run is never sent again. */
export class Sessions {
  readonly #pool: LRUCache<string, PooledSession>;
  readonly #sweeper: NodeJS.Timeout;

  constructor({ max = 2000 } = {}) {
    this.#pool = new LRUCache({
      max,
      ttl: idleMs,
      ttlResolution: 1000,
      updateAgeOnGet: true,
      dispose: (pooled) => void pooled.retire(),
    });
    this.#sweeper = setInterval(() => this.#pool.purgeStale(), 60_000).unref();
  }

  /**
   * `key` names the connector and the identity at the server: a server may tie a session to whoever
   * began it. The credential itself is taken from `endpoint` on every call. It never throws.
   */
  async call(key: string, endpoint: Endpoint, call: ToolCall): Promise<CallAttempt> {
    const personal = Boolean(call.onQuestion && call.caller && endpoint.handshake?.stateful);
    let poolKey = personal ? `${key} ${call.caller}` : key;
    // A session declares its capabilities once.
    if (endpoint.sampling) poolKey = `sampling ${poolKey}`;
    const first = await this.#attempt(poolKey, endpoint, call, personal);
    if (!first.sessionRefused) return first.attempt;
    const afresh = { ...endpoint, handshake: undefined };
    return (await this.#attempt(poolKey, afresh, call, personal)).attempt;
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    const all = [...this.#pool.values()];
    this.#pool.clear();
    await Promise.all(all.map((pooled) => pooled.retire()));
  }

  async #attempt(
    key: string,
    endpoint: Endpoint,
    call: ToolCall,
    personal: boolean,
  ): Promise<{ attempt: CallAttempt; sessionRefused?: boolean }> {
    const { signal, continuation } = call;
    if (signal?.aborted) return { attempt: { type: 'cancelled', sent: false } };
    if (continuation && lacksCompletion(continuation.answers, continuation.state)) {
      return {
        attempt: failedResult("The server's prompt got no answer from the client's model."),
      };
    }
    const pooled = this.#pool.get(key) ?? this.#open(key, endpoint);
    const exchange = new CallExchange(endpoint, call);
    pooled.enter(exchange);
    let sentOn: Session | undefined;
    try {
      const session = pooled.session ?? (await unlessAborted(pooled.opening, signal));
      const { modern, sessionId } = session.channel;
      // A 2025 server cannot be told of a refusal to visit its page. It would only ask again.
      if (
        !modern &&
        Object.values(continuation?.answers ?? {}).some((a) => a.action !== 'accept')
      ) {
        return {
          attempt: failedResult('The user did not complete the step that the server needs.'),
        };
      }
      if (personal && sessionId) await pooled.hearQuestions(session);
      signal?.throwIfAborted();
      sentOn = session;
      return { attempt: answeredAttempt(await exchange.send(session), endpoint) };
    } catch (fault) {
      if (signal?.aborted) return { attempt: { type: 'cancelled', sent: sentOn !== undefined } };
      if (!sentOn) return { attempt: unconnectedAttempt(fault, endpoint.url) };
      const { modern, sessionId } = sentOn.channel;
      const loss = sessionLoss(fault, sessionId !== undefined);
      if (loss) this.#drop(key, pooled);
      return {
        attempt: faultedAttempt(fault, endpoint, modern),
        sessionRefused: loss === 'refused',
      };
    } finally {
      pooled.leave(exchange);
    }
  }

  #open(key: string, endpoint: Endpoint): PooledSession {
    const pooled = new PooledSession(endpoint);
    this.#pool.set(key, pooled);
    pooled.opening.catch(() => this.#drop(key, pooled));
    return pooled;
  }

  #drop(key: string, pooled: PooledSession): void {
    if (this.#pool.peek(key) === pooled) this.#pool.delete(key);
  }
}
