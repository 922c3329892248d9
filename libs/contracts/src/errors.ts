import type { Integer } from './json.ts';

/** The closed set of error codes, with the HTTP status of each. */
export const errorStatus = {
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  invalid_request: 400,
  authorization_required: 403,
  approval_required: 403,
  tool_missing: 410,
  too_many_tools: 422,
  call_limit: 429,
  rate_limited: 429,
  budget_exceeded: 429,
  too_large: 413,
  conflict: 409,
  outcome_unknown: 502,
  unavailable: 503,
  auth_expired: 502,
  config_error: 502,
  unreachable: 502,
} as const;

export type ErrorCode = keyof typeof errorStatus;

/** Why a connector does not work, in terms that an admin can act on. */
export type DiagnosisCode = Extract<ErrorCode, 'auth_expired' | 'config_error' | 'unreachable'>;

export interface ErrorDetails {
  /** Sent as `Retry-After` too. */
  retryAfterSeconds?: Integer;
  /** With `authorization_required`: the slug to connect. */
  connector?: string;
  /** With `authorization_required`: which account, if the user has several there. */
  accountId?: string;
  /** With `approval_required`: the card to answer. */
  cardId?: string;
  /** With `approval_required`: who decides, if not the caller. */
  approvers?: string;
  /** For a member: a page where they can connect or approve. It needs their own sign-in. */
  url?: string;
  /** With `config_error`: what a re-export client would have to offer for the call to go on. */
  capability?: 'sampling';
}

/** The `error` member of an HTTP reply. Its message names the cause and the remedy. */
export interface ErrorBody extends ErrorDetails {
  code: ErrorCode;
  message: string;
}

/** A failure whose message is safe to show to the caller. Private detail goes in `cause`. */
export class GangwayError extends Error {
  override readonly name = 'GangwayError';
  readonly code: ErrorCode;
  readonly details: ErrorDetails;

  constructor(code: ErrorCode, message: string, options: ErrorDetails & ErrorOptions = {}) {
    const { cause, ...details } = options;
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.details = details;
  }

  static from({ code, message, ...details }: ErrorBody): GangwayError {
    return new GangwayError(code, message, details);
  }

  toJSON(): ErrorBody {
    return { code: this.code, message: this.message, ...this.details };
  }
}
