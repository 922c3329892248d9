import { type ErrorCode, GangwayError, isJsonObject } from '#contracts';
import type { ModelEndpoint } from './model-request.ts';

/** What may make the next attempt succeed. */
type Remedy = 'wait' | 'shorten' | 'drop_images';

export class ModelFailure extends GangwayError {
  readonly remedy?: Remedy;

  constructor(
    { model }: ModelEndpoint,
    code: ErrorCode,
    what: string,
    { remedy, ...options }: { remedy?: Remedy; retryAfterSeconds?: number; cause?: unknown } = {},
  ) {
    super(code, `The model "${model.name}" ${what}`, options);
    this.remedy = remedy;
  }
}

const contextOverflow =
  /context.(length|window|size|limit)|(prompt|input) is too long|too many (input )?tokens|input token count/i;

/** Providers nest their message in `error`, in a list, or not at all. */
function messageIn(body: unknown): string {
  if (typeof body === 'string') return body;
  if (Array.isArray(body)) return messageIn(body[0]);
  return isJsonObject(body) ? messageIn(body.message ?? body.error ?? body.detail) : '';
}

/** What the provider said, without any credential that it repeated. */
function quote({ lease }: ModelEndpoint, body: unknown): string {
  const secrets = [lease.apiKey ?? '', ...Object.values(lease.headers)]
    .flatMap((value) => value.split(/\s+/))
    .filter((secret) => secret.length >= 4);
  const text = secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), messageIn(body));
  return text ? ` It said: ${text.replace(/\s+/g, ' ').slice(0, 300).toWellFormed()}` : '';
}

/** A request that the provider turned down. `body` is its reply, parsed. */
export function refusal(
  endpoint: ModelEndpoint,
  status: number,
  body: unknown,
  retryAfter?: string,
): ModelFailure {
  // These replies quote a part of the key, which no search for the whole key would find.
  if (status === 401 || status === 403) {
    const what = `refused its credential (HTTP ${status}). An admin must check its api_key.`;
    return new ModelFailure(endpoint, 'auth_expired', what);
  }
  const said = quote(endpoint, body);
  const seconds = Math.ceil(Number(retryAfter));
  const later = { remedy: 'wait', ...(seconds >= 0 && { retryAfterSeconds: seconds }) } as const;
  if (status === 429) {
    const what = `is over its provider's rate limit. Try again shortly.${said}`;
    return new ModelFailure(endpoint, 'rate_limited', what, later);
  }
  if (status === 413 || contextOverflow.test(messageIn(body))) {
    const what = `cannot hold this much. Send a shorter message, or give the agent fewer tools.${said}`;
    return new ModelFailure(endpoint, 'too_large', what, { remedy: 'shorten' });
  }
  if (status >= 500 || status === 408) {
    const what = `failed (HTTP ${status}). Try again shortly.${said}`;
    return new ModelFailure(endpoint, 'unavailable', what, later);
  }
  const what = `refused the request (HTTP ${status}). An admin must check its model and base_url.${said}`;
  // An image that this model cannot take would otherwise fail every later turn too.
  const remedy = /image/i.test(messageIn(body)) ? 'drop_images' : undefined;
  return new ModelFailure(endpoint, 'config_error', what, { remedy });
}

/** An error that came inside a stream. Gateways put the upstream's HTTP status in its `code`. */
export function streamError(endpoint: ModelEndpoint, error: unknown): ModelFailure {
  const status = isJsonObject(error) ? Number(error.statusCode ?? error.code) : NaN;
  return refusal(endpoint, status >= 400 && status < 600 ? status : 500, error);
}

/** The connection failed, or the stream ended before the answer did. */
export function interruption(endpoint: ModelEndpoint, cause?: unknown): GangwayError {
  if (cause instanceof GangwayError && cause.code !== 'unreachable') return cause;
  const what = 'could not be reached, or broke off its answer. Try again shortly.';
  return new ModelFailure(endpoint, 'unreachable', what, { remedy: 'wait', cause });
}

export function silence(endpoint: ModelEndpoint): ModelFailure {
  const what = `sent nothing for ${endpoint.silenceMs / 1000} s. Try again.`;
  return new ModelFailure(endpoint, 'unreachable', what);
}
