import {
  type CallToolResult,
  type Implementation,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import type { JsonObject } from '#contracts';
import type { LogLevel } from '#drivers';
import type { ExportedTools } from './exported-tools.ts';
import type { Export } from './exports.ts';

export interface Answerers {
  list(): Promise<ExportedTools>;
  call(id: unknown): Promise<CallToolResult>;
  setLogLevel(level: LogLevel): void;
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

/** The official SDK's server for one request. Schemas pass through as they are, unconverted. */
export class SdkServer extends McpServer {
  constructor(
    private readonly exported: Export,
    answerers: Answerers,
  ) {
    super(serverInfo(exported), {
      instructions: exported.spec.instructions,
      capabilities: { tools: { listChanged: true }, logging: {} },
    });

    this.server.setRequestHandler('logging/setLevel', ({ params }) => {
      answerers.setLogLevel(params.level);
      return {};
    });

    this.server.setRequestHandler('tools/list', async ({ params }) => {
      const tools = [...(await answerers.list()).values()];
      const start = pageStart(params?.cursor, tools.length);
      const end = start + pageSize;
      return {
        tools: tools.slice(start, end).map((tool) => tool.listed),
        ...(end < tools.length && { nextCursor: String(end) }),
      };
    });

    this.server.setRequestHandler('tools/call', (_request, { mcpReq }) =>
      answerers.call(mcpReq.id),
    );
  }

  /** The SDK checks `Mcp-Param-*` headers against this. */
  override toolInputSchemaJson(name: string): JsonObject | undefined {
    return this.exported.tools.get(name)?.listed.inputSchema;
  }
}
