import {
  CLIENT_CAPABILITIES_META_KEY,
  LOG_LEVEL_META_KEY,
  MissingRequiredClientCapabilityError,
  ProtocolError,
  ProtocolErrorCode,
  SERVER_INFO_META_KEY,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { ErrorBody } from '#contracts';
import type { CallReply } from './asking-call.ts';
import { type CallRequest, isModern } from './call-request.ts';
import { Cancellations } from './cancellations.ts';
import { LogLevels, questionModes, sessionModes } from './client-traits.ts';
import type { Export, ExportedCall } from './exports.ts';
import { MessageStream } from './message-stream.ts';
import { Questions } from './questions.ts';
import { serverInfo } from './sdk-server.ts';
import { errorKey } from './wire-results.ts';

/** Proxies cut a reply that is silent for long, commonly after 30 or 60 s. */
const longestSilenceMs = 15_000;
const cacheable = /\/(list|read)$/;

/** The client of one request, and the ways back to it. */
export interface Client {
  via?: string;
  sessionId?: string;
  /** Opens the reply as a stream, if the client reads one. */
  stream?(): MessageStream;
  left?: AbortSignal;
}

export function acceptsEvents({ headers }: FastifyRequest): boolean {
  return headers.accept?.includes('text/event-stream') ?? false;
}

/** Answers every request that re-export passes on, in either era of the protocol. */
@Injectable()
export class ToolCalls {
  constructor(
    private readonly questions: Questions,
    private readonly logLevels: LogLevels,
    private readonly cancellations: Cancellations,
  ) {}

  /** The reply is plain JSON, unless the call is slow or the client is to be told something first. */
  async answer(
    exported: Export,
    request: CallRequest,
    client: Client,
    reply: FastifyReply,
  ): Promise<void> {
    const { raw } = reply;
    const modern = isModern(request);
    let opened: MessageStream | undefined;
    const stream = acceptsEvents(reply.request)
      ? () => (opened ??= new MessageStream(reply))
      : undefined;
    // Under 2026-07-28 a client cancels by closing the request. Before that, closing means nothing.
    const closer = modern ? new AbortController() : undefined;
    if (closer) raw.once('close', () => raw.writableEnded || closer.abort());
    const silence = stream && setTimeout(stream, longestSilenceMs);
    let answer: object;
    try {
      const result = await this.call(exported, request, {
        ...client,
        stream,
        left: closer?.signal,
      });
      answer = { result: modern ? modernResult(exported, request, result) : result };
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      const { code, message, data } = error;
      answer = { error: { code, message, data } };
      if (error instanceof MissingRequiredClientCapabilityError) reply.status(400);
    } finally {
      clearTimeout(silence);
    }
    const message = { jsonrpc: '2.0', id: request.id, ...answer };
    if (opened) opened.end(message);
    else void reply.send(message);
  }

  call(exported: Export, request: CallRequest, client: Client): Promise<CallReply> {
    const reply = this.pass(exported, request, client);
    if (request.method === 'tools/call') return reply;
    return reply.then((result) => {
      const error = result._meta?.[errorKey] as ErrorBody | undefined;
      if (error) throw protocolError(request, error);
      return result;
    });
  }

  private pass(exported: Export, request: CallRequest, client: Client): Promise<CallReply> {
    const { method } = request;
    const { requestState, inputResponses, _meta = {}, ...params } = request.params ?? {};
    const { via, sessionId, stream } = client;
    const modern = isModern(request);
    const signal = client.left;
    const call: ExportedCall =
      method === 'tools/call'
        ? { name: params.name!, arguments: params.arguments, via, modern, signal }
        : { offering: method, name: method, arguments: params, sessionId, via, modern, signal };
    const { progressToken } = _meta;
    if (stream && progressToken !== undefined) {
      call.onProgress = (progress) =>
        stream().send({ method: 'notifications/progress', params: { ...progress, progressToken } });
    }
    const level = modern
      ? _meta[LOG_LEVEL_META_KEY]
      : this.logLevels.of(exported.caller, sessionId);
    if (stream && level) {
      const onMessage = (params: object): void =>
        stream().send({ method: 'notifications/message', params });
      call.logs = { level, onMessage };
    }

    if (requestState !== undefined) {
      return this.questions.resume(exported, call, requestState, inputResponses);
    }
    if (modern) {
      const modes = questionModes(_meta[CLIENT_CAPABILITIES_META_KEY]);
      return this.questions.call(exported, call, { modes });
    }
    const modes = stream ? sessionModes(sessionId) : [];
    return this.cancellations.watch(exported, { sessionId, id: request.id }, (signal) =>
      this.questions.call(exported, { ...call, signal }, { modes, stream }),
    );
  }
}

/** Only a tool's result can carry a failure. What is denied looks like what does not exist. */
function protocolError(request: CallRequest, error: ErrorBody): ProtocolError {
  const { InvalidParams, InternalError, ResourceNotFound } = ProtocolErrorCode;
  const { uri, name = '' } = request.params ?? {};
  if (error.code !== 'not_found') {
    const code = error.code === 'invalid_request' ? InvalidParams : InternalError;
    return new ProtocolError(code, error.message, { [errorKey]: error });
  }
  if (uri !== undefined) {
    const code = isModern(request) ? InvalidParams : ResourceNotFound;
    return new ProtocolError(code, `Resource not found: ${uri.slice(0, 200)}`, { uri });
  }
  const message = name ? `Unknown prompt: ${name.slice(0, 200)}` : error.message;
  return new ProtocolError(InvalidParams, message);
}

function modernResult(exported: Export, { method }: CallRequest, result: CallReply): object {
  const _meta = { ...result._meta, [SERVER_INFO_META_KEY]: serverInfo(exported) };
  if (method === 'tools/call' || !cacheable.test(method) || result.resultType) {
    return { resultType: 'complete', ...result, _meta };
  }
  // A copy would outlast a withdrawal, and is one user's in any case.
  return { resultType: 'complete', ...result, ttlMs: 0, cacheScope: 'private', _meta };
}
