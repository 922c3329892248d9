import { type ErrorBody, GangwayError, readJson } from '#contracts';

export interface HttpOptions {
  method?: string;
  headers?: Record<string, string>;
  /** Sent as JSON. */
  body?: unknown;
  signal?: AbortSignal;
}

/** Sends one request to a Gangway server. Every failure but an abort is a `GangwayError`. */
export async function request(
  url: string,
  { body, ...options }: HttpOptions = {},
): Promise<Response> {
  const response = await fetch(url, {
    ...options,
    ...(body !== undefined && {
      headers: { 'content-type': 'application/json', ...options.headers },
      body: JSON.stringify(body),
    }),
  }).catch((cause: unknown) => {
    options.signal?.throwIfAborted();
    throw new GangwayError(
      'unavailable',
      'The server could not be reached. Check your connection and try again.',
      { cause },
    );
  });
  if (response.ok) return response;

  // A proxy's error page has no such body.
  const reply = await replyJson<{ error?: ErrorBody } | null>(response).catch(() => null);
  if (reply?.error?.code) throw GangwayError.from(reply.error);
  throw new GangwayError(
    'unavailable',
    `The server answered with status ${response.status}. Try again in a moment.`,
  );
}

export async function requestJson<Reply>(url: string, options?: HttpOptions): Promise<Reply> {
  return replyJson(await request(url, options));
}

export async function replyJson<Reply>(response: Response): Promise<Reply> {
  return readJson(await response.text()) as Reply;
}

export function hasCode(error: unknown, code: ErrorBody['code']): error is GangwayError {
  return error instanceof GangwayError && error.code === code;
}
