import {
  CLIENT_CAPABILITIES_META_KEY,
  type Implementation,
  type JSONRPCRequest,
  LOG_LEVEL_META_KEY,
  McpServer,
} from '@modelcontextprotocol/server';
import type { JsonObject, Progress } from '#contracts';
import type { LogLevel } from '#mcp';
import type { CallReply } from './asking-call.ts';
import { type LogLevels, questionModes, sessionModes } from './client-traits.ts';
import type { Export, ExportedCall, Exports } from './exports.ts';
import type { Questions } from './questions.ts';

/** What a request's headers say of its client. */
export interface ClientHeaders {
  via?: string;
  sessionId?: string;
}

const pageSize = 500;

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
    {
      exports,
      questions,
      logLevels,
    }: { exports: Exports; questions: Questions; logLevels: LogLevels },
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
      const start = Number(params?.cursor) || 0;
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
        return uncopied(questions.resume(exported, call, state, mcpReq.inputResponses));
      if (modern) return uncopied(questions.call(exported, call, { modes: questionModes(modern) }));

      // The SDK would wait for the answer here, and it may reach another runtime.
      const send = (request: JsonObject): void =>
        void this.server.transport
          ?.send(request as JSONRPCRequest, { relatedRequestId: mcpReq.id })
          .catch(() => undefined);
      const stream = { send, closed: mcpReq.signal };
      return uncopied(
        questions.call(exported, call, { modes: sessionModes(sessionId), stream: () => stream }),
      );
    });
  }

  /** The SDK checks `Mcp-Param-*` headers against this. */
  override toolInputSchemaJson(name: string): JsonObject | undefined {
    return this.exported.tools.get(name)?.listed.inputSchema;
  }
}
