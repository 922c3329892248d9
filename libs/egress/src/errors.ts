import { type ErrorCode, GangwayError } from '#contracts';

/** A request that failed. `sent` is false only when the server cannot have acted on it. */
export class EgressError extends GangwayError {
  readonly sent: boolean;

  constructor(code: ErrorCode, message: string, options: { sent: boolean; cause?: unknown }) {
    super(code, message, { cause: options.cause });
    this.sent = options.sent;
  }
}

/** The policy forbids a URL, an address or a redirect. The message names the host and the setting. */
export class EgressRefusal extends EgressError {
  constructor(message: string, sent = false) {
    super('config_error', message, { sent });
  }
}

/** Whether a failure, or one that it wraps, came before the server could act on the request. */
export function neverSent(error: unknown): boolean {
  if (error instanceof EgressError) return !error.sent;
  return error instanceof Error && neverSent(error.cause);
}

export function tooLarge(url: URL, maxBytes: number): EgressError {
  const message = `${url.host} sent more than ${maxBytes} bytes, the limit for one reply (max_response_bytes).`;
  return new EgressError('too_large', message, { sent: true });
}

export function networkFailure(url: URL, cause: NodeJS.ErrnoException, sent: boolean): EgressError {
  if (cause instanceof EgressError) return cause;
  const what = sent ? `The connection to ${url.host} failed` : `Could not connect to ${url.host}`;
  const why = cause.code?.startsWith('UND_') ? cause.message : (cause.code ?? cause.message);
  return new EgressError('unreachable', `${what} (${why}).`, { sent, cause });
}
