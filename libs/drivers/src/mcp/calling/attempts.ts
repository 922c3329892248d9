import { GangwayError, isJsonObject, type ToolResult } from '#contracts';
import { neverSent } from '#egress';
import { jsonBytes, nestedDeeperThan, readResult } from '#mcp';
import {
  type CallAttempt,
  type ToolCall,
  unknownAttempt,
  type ViewedResult,
} from '../../common/calls.ts';
import type { Endpoint } from '../../common/driver.ts';
import { diagnose } from '../wire/diagnosis.ts';
import { elicit, sample } from '../wire/exchange.ts';
import { Rejection } from '../wire/faults.ts';
import { isComplete } from '../wire/messages.ts';
import { pause } from './questions.ts';
import { requestResult } from './server-requests.ts';

const invalidParams = -32602;
const internalError = -32603;
const headerMismatch = -32020;
const missingCapability = -32021;
const unsupportedVersion = -32022;
const urlElicitationRequired = -32042;

const maxViewBytes = 1024 * 1024;
const reservedKey = /^(io\.modelcontextprotocol|gangway)\//;

export function failedResult(text: string): CallAttempt {
  return { type: 'result', result: { content: [{ type: 'text', text }], isError: true } };
}

export function paused(
  requests: [string, unknown][],
  state: unknown,
  endpoint: Endpoint,
): CallAttempt {
  const prompts = requests.some(
    ([, request]) => isJsonObject(request) && request.method === sample,
  );
  if (prompts && !endpoint.sampling) return { type: 'needs_sampling' };
  const questions = pause(requests, state, endpoint);
  return questions
    ? { type: 'input_required', ...questions }
    : failedResult('The server needs a kind of input that Gangway cannot ask for.');
}

/** A server tells its app's view things in `_meta`. The protocol's own keys are for this hop only. */
function withViewData(result: ToolResult, value: unknown): ViewedResult {
  const meta = isJsonObject(value) ? value._meta : undefined;
  if (!isJsonObject(meta) || nestedDeeperThan(meta, 64) || jsonBytes(meta) > maxViewBytes) {
    return result;
  }
  const own = Object.entries(meta).filter(([key]) => !reservedKey.test(key));
  return own.length > 0 ? { ...result, _meta: Object.fromEntries(own) } : result;
}

export function answeredAttempt(value: unknown, endpoint: Endpoint, call: ToolCall): CallAttempt {
  if (!isJsonObject(value) || isComplete(value)) {
    const { serverRequest, definition, forApps } = call;
    const result = serverRequest ? requestResult(serverRequest, value) : readResult(value);
    const viewed = forApps && definition.app;
    return { type: 'result', result: viewed ? withViewData(result, value) : result };
  }
  if (value.resultType !== 'input_required') {
    return unknownAttempt(
      'the server gave a kind of result (resultType) that Gangway does not know',
    );
  }
  const requests = Object.entries(isJsonObject(value.inputRequests) ? value.inputRequests : {});
  return paused(requests, value.requestState, endpoint);
}

/**
 * What a fault says about the session. `refused` means that the call was turned away before it ran,
 * so it may go once more on a new session. After `doubtful` it may have run.
 */
export function sessionLoss(fault: unknown, hadId: boolean): 'refused' | 'doubtful' | undefined {
  if (!(fault instanceof Rejection)) return undefined;
  const { status, rpc } = fault;
  const said = rpc?.message ?? fault.text;
  const namesSession = hadId && rpc?.code !== invalidParams && /session/i.test(said);
  // This is the code for what a running tool throws, and its session may be of any kind.
  const sessionAtFault = namesSession && rpc?.code !== internalError;
  const wantsHandshake =
    rpc?.code === unsupportedVersion ||
    /mcp-session-id|(missing|no valid) session id|server not initiali[sz]ed|unsupported protocol version/i.test(
      said,
    );
  if ((status === 404 && hadId) || (status === 400 && (sessionAtFault || wantsHandshake))) {
    return 'refused';
  }
  return namesSession || wantsHandshake ? 'doubtful' : undefined;
}

/** The handshake failed, so the call was never sent. */
export function unconnectedAttempt(fault: unknown, url: string): CallAttempt {
  const { code, message, refusal } = diagnose(fault, 'handshake', url);
  if (refusal) return { type: 'refused', ...refusal };
  return { type: 'not_run', error: new GangwayError(code, message, { cause: fault }) };
}

function rejectedAttempt(rejection: Rejection, endpoint: Endpoint, modern: boolean): CallAttempt {
  const { status, rpc, refusal, retryAfterSeconds } = rejection;
  if (refusal) return { type: 'refused', ...refusal };
  const turnedAway = `The server turned the call away (${rejection.message}).`;
  // Under another status, the code may be one that a running tool passed on.
  if (modern && status === 400 && rpc?.code === headerMismatch) {
    return { type: 'header_mismatch', error: new GangwayError('config_error', turnedAway) };
  }
  if (rpc?.code === urlElicitationRequired && isJsonObject(rpc.data)) {
    const requests = [rpc.data.elicitations].flat().map((params) => ({ method: elicit, params }));
    return paused(Object.entries(requests), undefined, endpoint);
  }
  if (rpc?.code === missingCapability && isJsonObject(rpc.data) && !endpoint.sampling) {
    const required = rpc.data.requiredCapabilities;
    if (isJsonObject(required) && required.sampling) return { type: 'needs_sampling' };
  }
  if (status === 429) {
    const message = `${turnedAway} It limits the rate of calls: try again later.`;
    return {
      type: 'not_run',
      error: new GangwayError('rate_limited', message, { retryAfterSeconds }),
    };
  }
  if (status === 413) {
    const message = `${turnedAway} Send smaller arguments.`;
    return { type: 'not_run', error: new GangwayError('too_large', message) };
  }
  if (rpc) return failedResult(rejection.message);
  const message = `${turnedAway} Probe the connector to check its URL and headers.`;
  return { type: 'not_run', error: new GangwayError('config_error', message) };
}

export function faultedAttempt(fault: unknown, endpoint: Endpoint, modern: boolean): CallAttempt {
  if (fault instanceof Rejection && (!fault.passing || fault.status === 429)) {
    return rejectedAttempt(fault, endpoint, modern);
  }
  if (neverSent(fault)) return unconnectedAttempt(fault, endpoint.url);
  return unknownAttempt((fault as Error).message, fault);
}
