import { type ErrorBody, GangwayError, readJson } from '#contracts';
import { fetchUnlessSilent } from './silence.ts';

export interface HttpOptions {
  method?: string;
  headers?: Record<string, string>;
  /** Sent as JSON. */
  body?: unknown;
  signal?: AbortSignal;
  /** Fails as `unavailable` when nothing has come for this long. The request may have arrived. */
  silenceMs?: number;
}

/** Sends one request to a Gangway server. Every failure but an abort is a `GangwayError`. */
export async function request(
  url: string,
  { body, silenceMs, ...options }: HttpOptions = {},
): Promise<Response> {
  const response = await fetchUnlessSilent(
    url,
    {
      ...options,
      ...(body !== undefined && {
        headers: { 'content-type': 'application/json', ...options.headers },
        body: JSON.stringify(body),
      }),
    },
    silenceMs,
  );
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

/** Whether trying again may help. What a host's `getToken` throws offline has no code. */
export function isPassing(error: unknown): boolean {
  return !(error instanceof GangwayError) || ['unavailable', 'rate_limited'].includes(error.code);
}

/** For a request in the background, where being offline is no fault. */
export function reportUnlessPassing(error: unknown): void {
  if (!isPassing(error)) reportError(error);
}

export function hasCode(error: unknown, code: ErrorBody['code']): error is GangwayError {
  return error instanceof GangwayError && error.code === code;
}
