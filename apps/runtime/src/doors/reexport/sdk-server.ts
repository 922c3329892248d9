import {
  CLIENT_CAPABILITIES_META_KEY,
  type Implementation,
  type JSONRPCRequest,
  LOG_LEVEL_META_KEY,
  McpServer,
  PerRequestHTTPServerTransport,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import type { JsonObject, Progress } from '#contracts';
import type { LogLevel } from '#drivers';
import type { CallReply } from './asking-call.ts';
import type { Cancellations } from './cancellations.ts';
import { type LogLevels, questionModes, sessionModes } from './client-traits.ts';
import { keepAliveMs } from './event-stream.ts';
import type { Export, ExportedCall, Exports } from './exports.ts';
import type { Questions } from './questions.ts';

/** What a request's headers say of its client. */
export interface ClientHeaders {
  via?: string;
  sessionId?: string;
}

interface Services {
  exports: Exports;
  questions: Questions;
  logLevels: LogLevels;
  cancellations: Cancellations;
}

const pageSize = 500;

function pageStart(cursor: string | undefined, toolCount: number): number {
  if (cursor === undefined) return 0;
  const start = Number(cursor);
  if (start > 0 && start < toolCount && start % pageSize === 0) return start;
  const message = 'This cursor names no page of the list. List the tools again from the start.';
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

export function serverInfo({ spec }: Export): Implementation {
  return { name: spec.name, title: spec.displayName, version: '1' };
}

/** The SDK copies a call's arguments, and its copy lacks a key named `__proto__`. */
function argumentsIn(body: unknown, id: unknown): JsonObject | undefined {
  const requests = [body].flat() as JSONRPCRequest[];
  const call = requests.find((request) => request.id === id && request.method === 'tools/call');
  return call?.params?.arguments as JsonObject | undefined;
}

/** It copies structured content in the same way, but leaves `toJSON` to have the last word. */
async function uncopied(answer: Promise<CallReply>): Promise<CallReply> {
  const reply = await answer;
  const { structuredContent } = reply;
  if (!structuredContent) return reply;
  return { ...reply, structuredContent: { toJSON: () => structuredContent } };
}

/** The official SDK's server for one request. Schemas pass through as they are, unconverted. */
export class SdkServer extends McpServer {
  constructor(
    { exports, questions, logLevels, cancellations }: Services,
    private readonly exported: Export,
    { via, sessionId }: ClientHeaders,
    body: unknown,
  ) {
    super(serverInfo(exported), {
      instructions: exported.spec.instructions,
      capabilities: { tools: { listChanged: true }, logging: {} },
    });

    this.server.setRequestHandler('logging/setLevel', ({ params }) => {
      logLevels.set(exported.caller, sessionId, params.level);
      return {};
    });

    this.server.setRequestHandler('tools/list', async ({ params }) => {
      const tools = [...(await exports.currentTools(exported)).values()];
      const start = pageStart(params?.cursor, tools.length);
      const end = start + pageSize;
      return {
        tools: tools.slice(start, end).map((tool) => tool.listed),
        ...(end < tools.length && { nextCursor: String(end) }),
      };
    });

    this.server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => {
      const progressToken = mcpReq._meta?.progressToken;
      const notify = (method: string, params: JsonObject): void =>
        void mcpReq.notify({ method, params }).catch(() => undefined);
      const report = (progress: Progress): void =>
        notify('notifications/progress', { ...progress, progressToken });
      const envelope = mcpReq.envelope as JsonObject | undefined;
      const modern = envelope?.[CLIENT_CAPABILITIES_META_KEY];
      const level = modern
        ? (envelope[LOG_LEVEL_META_KEY] as LogLevel | undefined)
        : logLevels.of(exported.caller, sessionId);
      const call: ExportedCall = {
        name: params.name,
        arguments: argumentsIn(body, mcpReq.id),
        via,
        modern: Boolean(modern),
        signal: mcpReq.signal,
        onProgress: progressToken === undefined ? undefined : report,
        logs: level && { level, onMessage: (log) => notify('notifications/message', { ...log }) },
      };
      const state = mcpReq.requestState();
      if (state !== undefined)
        return this.keptAlive(questions.resume(exported, call, state, mcpReq.inputResponses));
      if (modern)
        return this.keptAlive(questions.call(exported, call, { modes: questionModes(modern) }));

      // The SDK would wait for the answer here, and it may reach another runtime.
      const send = (request: JsonObject): void =>
        void this.server.transport
          ?.send(request as JSONRPCRequest, { relatedRequestId: mcpReq.id })
          .catch(() => undefined);
      const stream = { send, closed: mcpReq.signal };
      const client = { modes: sessionModes(sessionId), stream: () => stream };
      return cancellations.watch(exported, { sessionId, id: mcpReq.id }, (cancelled) => {
        const signal = AbortSignal.any([mcpReq.signal, cancelled]);
        return uncopied(questions.call(exported, { ...call, signal }, client));
      });
    });
  }

  /**
   * Under 2026-07-28 the SDK keeps a reply alive only once it is a stream, and has no public way to
   * make it one late. Streaming from the start would cost errors their HTTP status.
   */
  private keptAlive(answer: Promise<CallReply>): Promise<CallReply> {
    const silence = setTimeout(() => {
      const { transport } = this.server;
      if (!(transport instanceof PerRequestHTTPServerTransport) || transport['_sse']) return;
      transport['upgradeToSse']();
      transport.writeCommentFrame('open');
    }, keepAliveMs);
    return uncopied(answer).finally(() => clearTimeout(silence));
  }

  /** The SDK checks `Mcp-Param-*` headers against this. */
  override toolInputSchemaJson(name: string): JsonObject | undefined {
    return this.exported.tools.get(name)?.listed.inputSchema;
  }
}
