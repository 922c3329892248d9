import type { RpcError } from './messages.ts';

/** The server answered a request with an HTTP error, a JSON-RPC error or both. */
export class Rejection extends Error {
  readonly status: number;
  readonly rpc?: RpcError;
  readonly challenge?: string;
  readonly retryAfterSeconds?: number;
  /** The start of a body that is not JSON-RPC. It is matched, and never shown. */
  readonly text: string;

  constructor(
    status: number,
    details: { rpc?: RpcError; challenge?: string; retryAfter?: string; text?: string },
  ) {
    const said = details.rpc && `${details.rpc.message} (JSON-RPC error ${details.rpc.code})`;
    super(status < 300 ? said : [`HTTP ${status}`, said].filter(Boolean).join(': '));
    this.status = status;
    this.rpc = details.rpc;
    this.challenge = details.challenge;
    this.text = details.text ?? '';
    if (/^\d{1,6}$/.test(details.retryAfter ?? '')) {
      this.retryAfterSeconds = Number(details.retryAfter);
    }
  }

  get refusal(): { status: 401 | 403; challenge?: string } | undefined {
    const { status, challenge } = this;
    return status === 401 || status === 403 ? { status, challenge } : undefined;
  }

  /**
   * Whether the same request may well succeed later. Gateways report a failure behind them with 424,
   * or with a status of their own past the registered 4xx, such as 499.
   */
  get passing(): boolean {
    return this.status > 451 || [408, 424, 429].includes(this.status);
  }
}

/** A reply ended without the answer. `spoke` tells a cut stream from something that is not MCP. */
export class NoAnswer extends Error {
  readonly spoke: boolean;

  constructor(spoke: boolean) {
    super(spoke ? 'the reply ended without an answer' : 'the reply was not an MCP message');
    this.spoke = spoke;
  }
}

export class TimedOut extends Error {
  constructor(ms: number, setting: 'timeout' | 'connect_timeout') {
    super(`there was no answer within ${ms / 1000} s (${setting})`);
  }
}

/** Runs `work` with a signal that aborts when the connector's `connect_timeout` has passed. */
export async function withinConnectTimeout<T>(
  ms: number,
  work: (signal: AbortSignal) => Promise<T>,
  outer?: AbortSignal,
): Promise<T> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(new TimedOut(ms, 'connect_timeout')), ms);
  try {
    return await work(outer ? AbortSignal.any([outer, deadline.signal]) : deadline.signal);
  } finally {
    clearTimeout(timer);
  }
}
