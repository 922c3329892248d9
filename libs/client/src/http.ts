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
  /** Sending it again could repeat what it did, so a lost reply fails as `outcome_unknown`. */
  unrepeatable?: boolean;
}

/** How Node says that no connection was made. A browser does not say. */
const neverLeft = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

function mayHaveLeft(error: unknown): boolean {
  const { code = '', cause } = error as { code?: string; cause?: unknown };
  return !neverLeft.includes(code) && (!cause || mayHaveLeft(cause));
}

function outcomeUnknown(what: string, cause?: unknown): GangwayError {
  const message = `${what} The call may have run. Check before you repeat it.`;
  return new GangwayError('outcome_unknown', message, { cause });
}

/** The whole reply is read here, since one that breaks off is lost too. */
async function onlyReply(sent: Promise<Response>, signal?: AbortSignal): Promise<Response> {
  try {
    const response = await sent;
    return new Response(await response.arrayBuffer(), response);
  } catch (cause) {
    signal?.throwIfAborted();
    throw mayHaveLeft(cause) ? outcomeUnknown('No answer came.', cause) : cause;
  }
}

/** Sends one request to a Gangway server. Every failure but an abort is a `GangwayError`. */
export async function request(
  url: string,
  { body, silenceMs, unrepeatable, ...options }: HttpOptions = {},
): Promise<Response> {
  const sent = fetchUnlessSilent(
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
  const response = await (unrepeatable ? onlyReply(sent, options.signal) : sent);
  if (response.ok) return response;

  // A proxy's error page has no such body.
  const reply = await replyJson<{ error?: ErrorBody } | null>(response).catch(() => null);
  if (reply?.error?.code) throw GangwayError.from(reply.error);
  const what = `The server answered with status ${response.status}.`;
  if (unrepeatable) throw outcomeUnknown(what);
  throw new GangwayError('unavailable', `${what} Try again in a moment.`);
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
