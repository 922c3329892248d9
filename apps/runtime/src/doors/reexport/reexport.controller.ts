import { isIP } from 'node:net';
import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  CLIENT_CAPABILITIES_META_KEY,
  createMcpHandler,
  MissingRequiredClientCapabilityError,
  ProtocolError,
} from '@modelcontextprotocol/server';
import { All, Controller, Inject, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { GangwayError, isJsonObject } from '#contracts';
import { bearerToken, isLoopbackHost, type RuntimeSettings, SETTINGS } from '#server';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Requires } from '../guard/requires.ts';
import type { AskableClient, CallReply } from './asking-call.ts';
import { Cancellations } from './cancellations.ts';
import {
  LogLevels,
  newSessionId,
  questionModes,
  sessionHeader,
  sessionModes,
} from './client-traits.ts';
import { EventStream, hijack, keepAliveMs } from './event-stream.ts';
import { viaHeader } from './exported-tools.ts';
import { type Export, type ExportedCall, Exports } from './exports.ts';
import { ListWatchers } from './list-watchers.ts';
import { asPlainCall, type PlainCall, plainReply } from './plain-call.ts';
import { Questions } from './questions.ts';
import { type ClientHeaders, SdkServer } from './sdk-server.ts';

/** Serves `mcp_server` resources over Streamable HTTP. It keeps no session, so any runtime will do. */
@Controller('mcp')
export class ReexportController {
  private readonly hostname: string;

  constructor(
    private readonly exports: Exports,
    private readonly questions: Questions,
    private readonly logLevels: LogLevels,
    private readonly cancellations: Cancellations,
    private readonly watchers: ListWatchers,
    @Inject(SETTINGS) settings: RuntimeSettings,
  ) {
    this.hostname = new URL(settings.runtime_url).hostname;
  }

  @All(':name')
  @Requires('mcp')
  async serve(
    @CurrentCaller() caller: Caller,
    @Req() request: FastifyRequest<{ Params: { name: string } }>,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    this.checkHost(request.hostname.toLowerCase());
    const exported = await this.exports.open(caller, request.params.name);
    if (request.method === 'GET') return this.streamChanges(exported, request, reply);
    const client: ClientHeaders = {
      via: request.headers[viaHeader]?.toString(),
      sessionId: request.headers[sessionHeader]?.toString(),
    };
    const body = request.method === 'POST' && isJsonObject(request.body) ? request.body : {};
    const plain = asPlainCall(body, request.headers, exported);
    if (plain) return this.answer(exported, plain, client, reply);
    if (!body.method && ('result' in body || 'error' in body)) {
      await this.questions.takeResponse(caller, body);
      return void reply.status(202).send();
    }
    if (body.method === 'notifications/cancelled' && isJsonObject(body.params)) {
      const name = { sessionId: client.sessionId, id: body.params.requestId };
      await this.cancellations.cancel(exported, name);
      return void reply.status(202).send();
    }
    if (body.method === 'initialize' && isJsonObject(body.params)) {
      reply.header(sessionHeader, newSessionId(body.params.capabilities));
    }

    const { exports, questions, logLevels, cancellations } = this;
    const services = { exports, questions, logLevels, cancellations };
    const handler = createMcpHandler(() => new SdkServer(services, exported, client, request.body));
    if (body.method === 'subscriptions/listen') {
      this.watchers.add(exported, {
        bearer: bearerToken(request.headers) ?? '',
        response: reply.raw,
        notify: () => handler.notify.toolsChanged(),
        close: () => void handler.close(),
      });
    }
    hijack(reply);
    await toNodeHandler(handler)(request.raw, reply.raw, request.body);
  }

  /** DNS rebinding needs a name, so an address is always safe. */
  private checkHost(hostname: string): void {
    if (hostname === this.hostname || isLoopbackHost(hostname)) return;
    if (isIP(hostname.replace(/^\[|\]$/g, ''))) return;
    throw new GangwayError(
      'forbidden',
      `MCP servers are served under the host name ${this.hostname} (GANGWAY_RUNTIME_URL). Use that name.`,
    );
  }

  /** The reply is plain JSON, unless the call is slow or a client of 2025 is to be told something first. */
  private async answer(
    exported: Export,
    plain: PlainCall,
    { via, sessionId }: ClientHeaders,
    reply: FastifyReply,
  ): Promise<void> {
    const { raw } = reply;
    const { name, arguments: args, _meta: modern } = plain.params;
    const call: ExportedCall = { name, arguments: args, via, modern: Boolean(modern) };
    let client: AskableClient = { modes: questionModes(modern?.[CLIENT_CAPABILITIES_META_KEY]) };
    let opened: EventStream | undefined;
    const stream = (): EventStream => (opened ??= new EventStream(reply));
    const streams = acceptsEvents(reply.request);
    if (modern) {
      // Under 2026-07-28 a client cancels by closing the request. Before that, closing means nothing.
      const closer = new AbortController();
      raw.once('close', () => raw.writableEnded || closer.abort());
      call.signal = closer.signal;
    } else if (streams) {
      client = { modes: sessionModes(sessionId), stream };
      call.logs = {
        level: this.logLevels.of(exported.caller, sessionId),
        onMessage: (params) => stream().send({ method: 'notifications/message', params }),
      };
    }
    const perform = (signal = call.signal): Promise<CallReply> =>
      this.questions.call(exported, { ...call, signal }, client);
    const silence = streams ? setTimeout(stream, keepAliveMs) : undefined;
    let answer: object;
    try {
      const result = await (modern
        ? perform()
        : this.cancellations.watch(exported, { sessionId, id: plain.id }, perform));
      answer = plainReply(plain, exported, result);
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      const { code, message, data } = error;
      answer = { jsonrpc: '2.0', id: plain.id, error: { code, message, data } };
      if (error instanceof MissingRequiredClientCapabilityError) reply.status(400);
    } finally {
      clearTimeout(silence);
    }
    if (opened) opened.end(answer);
    else void reply.send(answer);
  }

  /** The stream on which clients of 2025 hear of changes. The SDK has it only with sessions. */
  private streamChanges(exported: Export, request: FastifyRequest, reply: FastifyReply): void {
    if (!acceptsEvents(request)) {
      throw new GangwayError(
        'invalid_request',
        'This is an MCP endpoint. Add its URL to an MCP client.',
      );
    }
    this.watchers.add(exported, {
      bearer: bearerToken(request.headers) ?? '',
      response: reply.raw,
      notify: () => stream.send({ method: 'notifications/tools/list_changed' }),
      close: () => reply.raw.end(),
    });
    const stream = new EventStream(reply);
  }
}

function acceptsEvents({ headers }: FastifyRequest): boolean {
  return headers.accept?.includes('text/event-stream') ?? false;
}
