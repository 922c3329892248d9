import { GangwayError, isJsonObject, type ServerRequest, type ToolResult } from '#contracts';
import { readResult } from '#mcp';
import type { CallAttempt } from '../../common/calls.ts';
import { Rejection } from '../wire/faults.ts';
import type { Method } from '../wire/session.ts';

const methodNotFound = -32601;
const invalidParams = -32602;
const resourceNotFound = -32002;

export function methodOf(request: ServerRequest): Method {
  return request === 'resources/complete' || request === 'prompts/complete'
    ? 'completion/complete'
    : request;
}

/** A resource's contents become content blocks. Any other answer is the structured content. */
export function requestResult(request: ServerRequest, answer: unknown): ToolResult {
  if (request !== 'resources/read') return readResult({ structuredContent: answer });
  const contents = isJsonObject(answer) ? [answer.contents].flat().filter(isJsonObject) : [];
  return readResult({ content: contents.map((resource) => ({ type: 'resource', resource })) });
}

/** The attempt that a fault makes, if the server says that it has no such thing. */
export function unservedAttempt(request: ServerRequest, fault: unknown): CallAttempt | undefined {
  if (!(fault instanceof Rejection) || fault.refusal) return undefined;
  const code = fault.rpc?.code;
  if (code === invalidParams && request !== 'resources/read') {
    return { type: 'not_run', error: new GangwayError('invalid_request', fault.rpc!.message) };
  }
  if (code !== invalidParams && code !== methodNotFound && code !== resourceNotFound) {
    return undefined;
  }
  const message = `The server has nothing to give for this request (${request}).`;
  return { type: 'not_run', error: new GangwayError('not_found', message) };
}
