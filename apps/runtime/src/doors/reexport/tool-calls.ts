import {
  CLIENT_CAPABILITIES_META_KEY,
  LOG_LEVEL_META_KEY,
  MissingRequiredClientCapabilityError,
  ProtocolError,
  SERVER_INFO_META_KEY,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { CallReply } from './asking-call.ts';
import { type CallRequest, isModern } from './call-request.ts';
import { Cancellations } from './cancellations.ts';
import { LogLevels, questionModes, sessionModes } from './client-traits.ts';
import type { Export, ExportedCall } from './exports.ts';
import { MessageStream } from './message-stream.ts';
import { Questions } from './questions.ts';
import { serverInfo } from './sdk-server.ts';

/** Proxies cut a reply that is silent for long, commonly after 30 or 60 s. */
const longestSilenceMs = 15_000;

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

/** Answers every `tools/call` of re-export, in either era of the protocol. */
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
      answer = { result: modern ? modernResult(exported, result) : result };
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
    const { name, arguments: args, requestState, inputResponses, _meta = {} } = request.params;
    const { via, sessionId, stream } = client;
    const modern = isModern(request);
    const call: ExportedCall = { name, arguments: args, via, modern, signal: client.left };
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

function modernResult(exported: Export, result: CallReply): object {
  const _meta = { ...result._meta, [SERVER_INFO_META_KEY]: serverInfo(exported) };
  return { resultType: 'complete', ...result, _meta };
}
