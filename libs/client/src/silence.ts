import { GangwayError, heartbeatMs, uploadMs } from '#contracts';

/** Two heartbeats were missed. */
export const lostAfterMs = 2.4 * heartbeatMs;

function unreachable(cause?: unknown): GangwayError {
  const message = 'The server could not be reached. Check your connection and try again.';
  return new GangwayError('unavailable', message, { cause });
}

/** Stops waiting after `ms`, or at the signal. A lost connection often gives no error of its own. */
export function within<Value>(
  promise: Promise<Value>,
  { ms, signal }: { ms?: number; signal?: AbortSignal },
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = ms && setTimeout(() => reject(unreachable()), ms);
    const onAbort = (): void => reject(signal?.reason);
    if (signal?.aborted) onAbort();
    signal?.addEventListener('abort', onAbort);
    void promise.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', onAbort);
    });
  });
}

/** Like `fetch`, but the request and its body fail as `unavailable` once nothing comes for `ms`. */
export async function fetchUnlessSilent(
  url: string,
  { signal, ...init }: RequestInit,
  ms?: number,
): Promise<Response> {
  const giveUp = new AbortController();
  const watched = <Value>(promise: Promise<Value>, moreMs = 0): Promise<Value> =>
    within(promise, { ms: ms && ms + moreMs }).catch((cause: unknown) => {
      giveUp.abort();
      signal?.throwIfAborted();
      throw unreachable(cause);
    });

  const either = signal ? AbortSignal.any([signal, giveUp.signal]) : giveUp.signal;
  // Nothing comes back while a body is on its way, and `fetch` does not say how far it is.
  const sendingMs = typeof init.body === 'string' ? uploadMs(init.body.length) : 0;
  const response = await watched(fetch(url, { ...init, signal: either }), sendingMs);
  if (!ms || !response.body || response.status === 204) return response;
  const reader = response.body.getReader();
  const body = new ReadableStream({
    async pull(stream) {
      const { done, value } = await watched(reader.read());
      if (done) stream.close();
      else stream.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return new Response(body, response);
}
