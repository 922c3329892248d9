import {
  CLIENT_INFO_META_KEY,
  type Implementation,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import { isJsonObject, type JsonObject } from '#contracts';
import type { LogLevel } from '#drivers';
import { type CallRequest, offeringMethods } from './call-request.ts';
import type { ExportedTools } from './exported-tools.ts';
import type { Export } from './exports.ts';

export interface Answerers {
  list(): Promise<ExportedTools>;
  /** Answers a request that is passed on. */
  call(id: unknown): Promise<object>;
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
    const passOn = (method: CallRequest['method']): void =>
      this.server.setRequestHandler(
        method,
        (_request, { mcpReq }) => answerers.call(mcpReq.id) as Promise<never>,
      );
    passOn('tools/call');
    const { resources, prompts } = exported.addresses;
    const served = { resources, prompts, completions: [...resources, ...prompts] };
    for (const capability of ['resources', 'prompts', 'completions'] as const) {
      if (served[capability].length === 0) continue;
      this.server.registerCapabilities({
        [capability]: capability === 'resources' ? { subscribe: true } : {},
      });
      offeringMethods[capability].forEach(passOn);
    }

    this.server.setRequestHandler('logging/setLevel', ({ params }) => {
      answerers.setLogLevel(params.level);
      return {};
    });

    this.server.setRequestHandler('tools/list', async ({ params }, { mcpReq }) => {
      const { listed, all } = await answerers.list();
      // Another Gangway has a policy of its own, which must see each tool.
      const client = (mcpReq.envelope as JsonObject | undefined)?.[CLIENT_INFO_META_KEY];
      const chained = isJsonObject(client) && client.name === 'gangway';
      const tools = chained ? all.map((tool) => tool.listed) : listed;
      const start = pageStart(params?.cursor, tools.length);
      const end = start + pageSize;
      return {
        tools: tools.slice(start, end),
        ...(end < tools.length && { nextCursor: String(end) }),
      };
    });
  }

  /** The SDK checks `Mcp-Param-*` headers against this. */
  override toolInputSchemaJson(name: string): JsonObject | undefined {
    return this.exported.tools.get(name)?.listed.inputSchema;
  }
}
