import { isIP } from 'node:net';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, ProtocolError } from '@modelcontextprotocol/server';
import { All, Controller, Inject, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { GangwayError, isJsonObject } from '#contracts';
import { bearerToken, isLoopbackHost, type RuntimeSettings, SETTINGS } from '#server';
import type { Caller } from '../callers/caller.ts';
import { CurrentCaller, Requires } from '../callers/requires.ts';
import { viaHeader } from './exported-tools.ts';
import { type Export, Exports } from './exports.ts';
import { ListWatchers } from './list-watchers.ts';
import { asPlainCall, type PlainCall, plainReply } from './plain-call.ts';
import { SdkServer } from './sdk-server.ts';

const listChanged = JSON.stringify({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' });
const keepAliveMs = 15_000;

/** Serves `mcp_server` resources over Streamable HTTP. It keeps no session, so any runtime will do. */
@Controller('mcp')
export class ReexportController {
  private readonly hostname: string;

  constructor(
    private readonly exports: Exports,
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
    const via = request.headers[viaHeader]?.toString();
    const plain = request.method === 'POST' && asPlainCall(request.body, request.headers, exported);
    if (plain) return void reply.send(await this.answer(exported, plain, via, reply));

    const handler = createMcpHandler(() => new SdkServer(this.exports, exported, via));
    if (isJsonObject(request.body) && request.body.method === 'subscriptions/listen') {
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

  private async answer(
    exported: Export,
    call: PlainCall,
    via: string | undefined,
    { raw }: FastifyReply,
  ): Promise<object> {
    const { name, arguments: args, _meta: modern } = call.params;
    // Under 2026-07-28 a client cancels by closing the request. Before that, closing means nothing.
    const closer = modern && new AbortController();
    if (closer) raw.once('close', () => raw.writableEnded || closer.abort());
    try {
      const result = await this.exports.call(exported, {
        name,
        arguments: args,
        via,
        signal: closer?.signal,
      });
      return plainReply(call, exported, result);
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      return { jsonrpc: '2.0', id: call.id, error: { code: error.code, message: error.message } };
    }
  }

  /** The stream on which clients of 2025 hear of changes. The SDK has it only with sessions. */
  private streamChanges(exported: Export, request: FastifyRequest, reply: FastifyReply): void {
    const { raw } = reply;
    if (!request.headers.accept?.includes('text/event-stream')) {
      throw new GangwayError(
        'invalid_request',
        'This is an MCP endpoint. Add its URL to an MCP client.',
      );
    }
    const write = (text: string): void => void (raw.writableEnded || raw.write(text));
    this.watchers.add(exported, {
      bearer: bearerToken(request.headers) ?? '',
      response: raw,
      notify: () => write(`event: message\ndata: ${listChanged}\n\n`),
      close: () => raw.end(),
    });
    hijack(reply);
    if (raw.destroyed) return;
    raw.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-cache, no-transform',
      'x-accel-buffering': 'no',
    });
    write(': open\n\n');
    const timer = setInterval(() => write(': keepalive\n\n'), keepAliveMs);
    raw.once('close', () => clearInterval(timer));
  }
}

/** Takes the response from Fastify, with the headers that its hooks have set. */
function hijack(reply: FastifyReply): void {
  reply.hijack();
  for (const [name, value] of Object.entries(reply.getHeaders())) {
    if (value !== undefined) reply.raw.setHeader(name, value);
  }
}
