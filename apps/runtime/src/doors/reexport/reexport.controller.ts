import { isIP } from 'node:net';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { All, Controller, Inject, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { GangwayError, isJsonObject } from '#contracts';
import { bearerToken, isLoopbackHost, type RuntimeSettings, SETTINGS } from '#server';
import type { Caller } from '../../platform/callers/caller.ts';
import { mcpRoutes } from '../access/protected-resource.ts';
import { CurrentCaller, Requires } from '../access/requires.ts';
import { hijack } from '../streams/event-stream.ts';
import { type CallRequest, isPassedOn, isPlainlyValid, listenRequest } from './call-request.ts';
import { Cancellations } from './cancellations.ts';
import { LogLevels, newSessionId, sessionHeader } from './client-traits.ts';
import { viaHeader } from './exported-tools.ts';
import { type Export, Exports } from './exports.ts';
import { ListWatchers } from './list-watchers.ts';
import { MessageStream } from './message-stream.ts';
import { Questions } from './questions.ts';
import { type Answerers, SdkServer } from './sdk-server.ts';
import { acceptsEvents, type Client, ToolCalls } from './tool-calls.ts';

/** Serves `mcp_server` resources over Streamable HTTP. It keeps no session, so any runtime will do. */
@Controller()
export class ReexportController {
  private readonly hostname: string;

  constructor(
    private readonly exports: Exports,
    private readonly toolCalls: ToolCalls,
    private readonly questions: Questions,
    private readonly logLevels: LogLevels,
    private readonly cancellations: Cancellations,
    private readonly watchers: ListWatchers,
    @Inject(SETTINGS) settings: RuntimeSettings,
  ) {
    this.hostname = new URL(settings.runtime_url).hostname;
  }

  @All(mcpRoutes)
  @Requires('mcp')
  async serve(
    @CurrentCaller() caller: Caller,
    @Req() request: FastifyRequest<{ Params: { name: string } }>,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    this.checkHost(request.hostname.toLowerCase());
    const exported = await this.exports.open(caller, request.params.name);
    const client: Client = {
      via: request.headers[viaHeader]?.toString(),
      sessionId: request.headers[sessionHeader]?.toString(),
    };
    if (request.method === 'GET') return this.streamChanges(exported, client, request, reply);
    const body = request.method === 'POST' && isJsonObject(request.body) ? request.body : {};
    if (body.method === 'tools/call' || ('id' in body && isPassedOn(body.method))) {
      const refusal =
        !isPlainlyValid(body, request.headers, exported) &&
        (await this.refusal(exported, client, request));
      if (refusal) return void reply.send(refusal);
      return this.toolCalls.answer(exported, request.body as CallRequest, client, reply);
    }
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

    // Only a batch, which 2025-03-26 allows, brings a call this far. The SDK would alter its values.
    const handler = this.sdkHandler(exported, client, async (id) => {
      const call = (request.body as CallRequest[]).find((message) => message.id === id)!;
      const result = await this.toolCalls.call(exported, call, client);
      const { structuredContent: value } = result;
      return value ? { ...result, structuredContent: { toJSON: () => value } } : result;
    });
    if (body.method === 'subscriptions/listen') {
      this.watchers.add(exported, {
        bearer: bearerToken(request.headers) ?? '',
        response: reply.raw,
        via: client.via,
        uris: listenRequest.safeParse(body).data?.params.notifications.resourceSubscriptions,
        notify: () => handler.notify.toolsChanged(),
        updated: (uri) => handler.notify.resourceUpdated(uri),
        close: () => void handler.close(),
      });
    }
    await toNodeHandler(handler)(request.raw, hijack(reply), request.body);
  }

  private sdkHandler(
    exported: Export,
    { sessionId }: Client,
    call: Answerers['call'],
  ): ReturnType<typeof createMcpHandler> {
    return createMcpHandler(
      () =>
        new SdkServer(exported, {
          call,
          list: () => this.exports.currentTools(exported),
          setLogLevel: (level) => this.logLevels.set(exported.caller, sessionId, level),
        }),
    );
  }

  /** Has the SDK check a call without making it. Gives the SDK's reply if the call is not valid. */
  private async refusal(
    exported: Export,
    client: Client,
    { headers, body, url }: FastifyRequest,
  ): Promise<Response | undefined> {
    let valid = false;
    const handler = this.sdkHandler(exported, client, async () => {
      valid = true;
      return { content: [] };
    });
    const init = { method: 'POST', headers: headers as Record<string, string> };
    const asked = new Request(new URL(url, `http://${this.hostname}`), init);
    const response = await handler.fetch(asked, { parsedBody: body });
    const text = await response.text();
    return valid ? undefined : new Response(text || null, response);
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

  /** The stream on which clients of 2025 hear of changes. The SDK has it only with sessions. */
  private streamChanges(
    exported: Export,
    client: Client,
    request: FastifyRequest,
    reply: FastifyReply,
  ): void {
    if (!acceptsEvents(request)) {
      throw new GangwayError(
        'invalid_request',
        'This is an MCP endpoint. Add its URL to an MCP client.',
      );
    }
    this.watchers.add(exported, {
      bearer: bearerToken(request.headers) ?? '',
      response: reply.raw,
      ...client,
      notify: () => stream.send({ method: 'notifications/tools/list_changed' }),
      updated: (uri) => stream.send({ method: 'notifications/resources/updated', params: { uri } }),
      close: () => reply.raw.end(),
    });
    const stream = new MessageStream(reply);
  }
}
