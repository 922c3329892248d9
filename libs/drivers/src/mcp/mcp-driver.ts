import { LRUCache } from 'lru-cache';
import type { CallAttempt, CallOwner, ToolCall } from '../common/calls.ts';
import type { Driver, Endpoint } from '../common/driver.ts';
import {
  answeredAttempt,
  failedResult,
  faultedAttempt,
  sessionLoss,
  unconnectedAttempt,
} from './calling/attempts.ts';
import { CallExchange } from './calling/call.ts';
import { PooledSession } from './calling/pooled-session.ts';
import { lacksCompletion } from './calling/questions.ts';
import { unservedAttempt } from './calling/server-requests.ts';
import { SessionPool } from './calling/session-pool.ts';
import { begunTask, TaskPoll } from './calling/tasks.ts';
import { listTools } from './listing/list-tools.ts';
import { listen, watch } from './listing/listen.ts';
import type { Session } from './wire/session.ts';

/** Others may be waiting for the same handshake, so a caller who gives up leaves it running. */
function unlessAborted<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

type SessionKeys = Record<'ownKey' | 'sharedKey', string>;

function keysOf(owner: CallOwner, endpoint: Endpoint): SessionKeys {
  // A session's capabilities are fixed when it opens.
  const declared = [endpoint.sampling, endpoint.roots, endpoint.apps].map(Boolean).join();
  const sharedKey = `${owner.connectorId} ${owner.identity} ${declared}`;
  return { sharedKey, ownKey: `${sharedKey} ${owner.userId}` };
}

/**
 * MCP over Streamable HTTP. It calls tools over pooled sessions. A call that may have run is never sent again. A session begins
 * as one user's own, and is shared only once its handshake has ended without a session id.
 */
export class McpDriver implements Driver {
  readonly list = listTools;
  readonly listen = listen;
  readonly watch = watch;
  readonly #pool: SessionPool;
  /** Handshakes under way. They take no place in the pool, so a failing server costs nobody theirs. */
  readonly #opening = new Map<string, PooledSession>();
  /** The users who have had a result in a session of their own, with the connector. */
  readonly #hadState = new LRUCache<string, true>({ max: 100_000 });

  constructor({ max = 2000 } = {}) {
    this.#pool = new SessionPool(max);
  }

  /** The credential is taken from `endpoint` on every call. It never throws. */
  async call(owner: CallOwner, endpoint: Endpoint, call: ToolCall): Promise<CallAttempt> {
    if (call.task) return this.#follow(owner, endpoint, call, call.task);
    const first = await this.#attempt(owner, endpoint, call);
    if (!first.sessionRefused) return first.attempt;
    return (await this.#attempt(owner, { ...endpoint, handshake: undefined }, call)).attempt;
  }

  /** Closes those of an organisation's sessions with an id whose owners have lost their access. */
  review(orgId: string, concerns: (owner: CallOwner) => boolean): void {
    this.#pool.review(orgId, concerns);
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  async #follow(
    owner: CallOwner,
    endpoint: Endpoint,
    call: ToolCall,
    { handle, cancel }: NonNullable<ToolCall['task']>,
  ): Promise<CallAttempt> {
    const poll = new TaskPoll(endpoint, call, handle);
    const attempt = await (cancel ? poll.cancel() : poll.send());
    if (cancel || attempt.type === 'result' || attempt.type === 'unknown') {
      this.#pool.get(owner.orgId, keysOf(owner, endpoint).ownKey)?.tasks.delete(handle);
    }
    return attempt;
  }

  async #attempt(
    owner: CallOwner,
    endpoint: Endpoint,
    call: ToolCall,
  ): Promise<{ attempt: CallAttempt; sessionRefused?: boolean }> {
    const { signal, continuation } = call;
    if (signal?.aborted) return { attempt: { type: 'cancelled', sent: false } };
    if (continuation && lacksCompletion(continuation.answers, continuation.state)) {
      return {
        attempt: failedResult("The server's prompt got no answer from the client's model."),
      };
    }
    const { orgId } = owner;
    const { ownKey, sharedKey } = keysOf(owner, endpoint);
    const pooled =
      this.#pool.get(orgId, ownKey) ??
      this.#pool.get(orgId, sharedKey) ??
      this.#opening.get(ownKey) ??
      this.#open(owner, { ownKey, sharedKey }, endpoint, call);
    const exchange = new CallExchange(endpoint, call);
    pooled.enter(owner, exchange);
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
      const watched = sessionId && !call.serverRequest;
      const noteState = watched ? this.#watchState(owner, pooled, call) : undefined;
      if (sessionId) await pooled.listen(session);
      signal?.throwIfAborted();
      sentOn = session;
      const answer = await exchange.send(session);
      await endpoint.pause?.();
      const attempt = begunTask(answer, session) ?? answeredAttempt(answer, endpoint, call);
      if (sessionId && attempt.type === 'task') pooled.tasks.add(attempt.handle);
      noteState?.(attempt);
      return { attempt };
    } catch (fault) {
      if (signal?.aborted) return { attempt: { type: 'cancelled', sent: sentOn !== undefined } };
      if (!sentOn) return { attempt: unconnectedAttempt(fault, endpoint.url) };
      const { modern, sessionId } = sentOn.channel;
      const loss = sessionLoss(fault, sessionId !== undefined);
      if (loss) this.#pool.drop(orgId, sessionId ? ownKey : sharedKey, pooled);
      const unserved = !loss && call.serverRequest && unservedAttempt(call.serverRequest, fault);
      return {
        attempt: unserved || faultedAttempt(fault, endpoint, modern),
        sessionRefused: loss === 'refused',
      };
    } finally {
      pooled.leave(exchange);
    }
  }

  #open(
    owner: CallOwner,
    { ownKey, sharedKey }: SessionKeys,
    endpoint: Endpoint,
    { onToolsChanged }: ToolCall,
  ): PooledSession {
    const { orgId } = owner;
    const pooled = new PooledSession(owner, endpoint, (session) => {
      this.#opening.delete(ownKey);
      if (!session) return;
      if (session.toolsChanged) onToolsChanged?.();
      const key = session.channel.sessionId ? ownKey : sharedKey;
      if (!this.#pool.get(orgId, key)) this.#pool.add(orgId, key, pooled);
    });
    this.#opening.set(ownKey, pooled);
    return pooled;
  }

  /** Marks the results of calls that begin in a new session, where the user has had another. */
  #watchState(
    { connectorId, userId, accountId }: CallOwner,
    pooled: PooledSession,
    call: ToolCall,
  ): ((attempt: CallAttempt) => void) | undefined {
    if (pooled.holdsState) return undefined;
    const key = `${connectorId} ${userId} ${accountId}`;
    const lost = this.#hadState.has(key) || call.followsEarlierCall?.();
    return (attempt) => {
      if (attempt.type !== 'result') return;
      pooled.holdsState = true;
      this.#hadState.set(key, true);
      if (lost) attempt.result.sessionLost = true;
    };
  }
}
