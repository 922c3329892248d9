import { type ErrorCode, GangwayError, isJsonObject } from '#contracts';
import type { Lessons } from './lessons.ts';
import type { ModelEndpoint } from './model-request.ts';
import { quote, reasonIn, retryAfter } from './provider-words.ts';

/** What a provider objects to in a request, which another request might avoid. */
export interface Objection {
  status: number;
  /** The provider's own words and codes. They may hold a credential, so they are never shown. */
  reason: string;
  /** What the adapter has found out itself. */
  teaches?: Lessons;
}

interface FailureOptions {
  /** The same request may succeed later. */
  passing?: boolean;
  objection?: Objection;
  retryAfterSeconds?: number;
  cause?: unknown;
}

export class ModelFailure extends GangwayError {
  readonly passing: boolean;
  readonly #objection?: Objection;

  constructor(
    { model }: Pick<ModelEndpoint, 'model'>,
    code: ErrorCode,
    what: string,
    { passing = false, objection, ...options }: FailureOptions = {},
  ) {
    super(code, `The model "${model.name}" ${what}`, options);
    this.passing = passing;
    this.#objection = objection;
  }

  /** Private, so that no log prints it. */
  get objection(): Objection | undefined {
    return this.#objection;
  }
}

const overflow =
  /context.{0,10}(?:length|window|size|limit)|(?:prompt|input|request|message)s? (?:is |are )?too (?:long|large)|too many (?:input )?tokens|input token count|prompt length|reduce the length|token limit|max_model_len|\bn_ctx\b/i;
const badKey = /api.key.{0,20}(?:not valid|invalid|expired)|(?:invalid|incorrect).{0,10}api.key/i;
const noCredit = /insufficient.(?:quota|balance|credits|funds)|credit balance/i;
const filtered = /content.(?:filter|policy|management)|ResponsibleAIPolicy|invalid_prompt/i;
const noSuchModel =
  /model.not.found|DeploymentNotFound|invalid.model|not a valid model|model identifier is invalid|model not exist/i;
const needsResponses = /reasoning_effort|v1\/responses/;

export function isOverflow({ status, reason }: Objection): boolean {
  return status === 413 || overflow.test(reason);
}

/** A request that the provider turned down. `body` is its reply, parsed if it was JSON. */
export function refusal(
  endpoint: ModelEndpoint,
  status: number,
  body: unknown,
  header: (name: string) => string | undefined = () => undefined,
): ModelFailure {
  const objection = { status, reason: reasonIn(body) };
  const { reason } = objection;
  if (status === 401 || badKey.test(reason)) {
    const what = endpoint.lease.apiKey
      ? `refused its credential (HTTP ${status}). An admin must check its api_key.`
      : `needs a key (HTTP ${status}), and its api_key is missing or blank. An admin must set it, or the variable that it reads.`;
    return new ModelFailure(endpoint, 'auth_expired', what);
  }
  const failure = (code: ErrorCode, what: string, options?: FailureOptions): ModelFailure =>
    new ModelFailure(endpoint, code, what + quote(endpoint.lease, body), options);
  if (status === 402 || noCredit.test(reason)) {
    return failure('config_error', 'has no credit left at its provider. An admin must add some.');
  }
  const retryAfterSeconds = retryAfter(body, header);
  const later = { passing: true, ...(retryAfterSeconds !== undefined && { retryAfterSeconds }) };
  const again = `Try again ${retryAfterSeconds ? `in ${retryAfterSeconds} s` : 'shortly'}.`;
  if (status === 429) {
    return failure('rate_limited', `is over its provider's rate limit. ${again}`, later);
  }
  if (isOverflow(objection)) {
    const what = 'cannot hold this much. Send a shorter message, or give the agent fewer tools.';
    return failure('too_large', what, { objection });
  }
  if (status >= 500 || status === 408) {
    return failure('unavailable', `failed (HTTP ${status}). ${again}`, { ...later, objection });
  }
  if (filtered.test(reason)) {
    return failure('invalid_request', "was stopped by its provider's content filter.");
  }
  const refused = `refused the request (HTTP ${status}).`;
  if (status === 404 || noSuchModel.test(reason)) {
    // OpenRouter answers 404 for a picture or file that none of a model's hosts takes.
    const options = /image|\bfile|\bpdf/i.test(reason) ? { objection } : {};
    return failure(
      'config_error',
      `${refused} An admin must check its model and base_url.`,
      options,
    );
  }
  const advice =
    status === 403
      ? 'An admin must check what its key may use.'
      : endpoint.model.provider === 'openai_compatible' && needsResponses.test(reason)
        ? 'For OpenAI and Azure, an admin must set "provider: openai".'
        : 'An admin must check its settings.';
  return failure('config_error', `${refused} ${advice}`, { objection });
}

const statusByType = new Map([
  ['invalid_request_error', 400],
  ['rate_limit_error', 429],
]);

/** An error that came inside a stream. Gateways put the upstream's HTTP status in its `code`. */
export function streamError(endpoint: ModelEndpoint, error: unknown): ModelFailure {
  const { statusCode, code, type } = isJsonObject(error) ? error : {};
  const status = [statusCode, code, statusByType.get(type as string)]
    .map((value) => (typeof value === 'object' ? NaN : Number(value)))
    .find((value) => value >= 400 && value < 600);
  return refusal(endpoint, status ?? 500, error);
}

/** The connection failed, or the stream ended before the answer did. */
export function interruption(endpoint: ModelEndpoint, cause?: unknown): GangwayError {
  if (cause instanceof GangwayError && cause.code !== 'unreachable') return cause;
  const what = 'could not be reached, or broke off its answer. Try again shortly.';
  return new ModelFailure(endpoint, 'unreachable', what, { passing: true, cause });
}

export function silence(endpoint: ModelEndpoint): ModelFailure {
  const what = `sent nothing for ${endpoint.silenceMs / 1000} s. Try again.`;
  return new ModelFailure(endpoint, 'unreachable', what);
}
