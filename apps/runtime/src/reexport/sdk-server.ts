import { type Implementation, McpServer } from '@modelcontextprotocol/server';
import type { JsonObject, Progress } from '#contracts';
import type { Export, Exports } from './exports.ts';

const pageSize = 500;

export function serverInfo({ spec }: Export): Implementation {
  return { name: spec.name, title: spec.displayName, version: '1' };
}

/** The official SDK's server for one request. Schemas pass through as they are, unconverted. */
export class SdkServer extends McpServer {
  constructor(
    exports: Exports,
    private readonly exported: Export,
    via: string | undefined,
  ) {
    super(serverInfo(exported), {
      instructions: exported.spec.instructions,
      capabilities: { tools: { listChanged: true } },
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
      const report = (progress: Progress): void => {
        const notification = {
          method: 'notifications/progress',
          params: { ...progress, progressToken },
        };
        mcpReq.notify(notification).catch(() => undefined);
      };
      return exports.call(exported, {
        name: params.name,
        arguments: params.arguments,
        via,
        signal: mcpReq.signal,
        onProgress: progressToken === undefined ? undefined : report,
      });
    });
  }

  /** The SDK checks `Mcp-Param-*` headers against this. */
  override toolInputSchemaJson(name: string): JsonObject | undefined {
    return this.exported.tools.get(name)?.listed.inputSchema;
  }
}
