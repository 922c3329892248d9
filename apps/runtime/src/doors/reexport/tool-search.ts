// For clients that hold few tools, or never read their list again: two tools that reach all others.
import type { Tool as McpTool } from '@modelcontextprotocol/server';
import { GangwayError, type JsonObject, type ToolResult } from '#contracts';
import { mendArguments } from '#mcp';
import { type AgentTool, callTool, searchTool } from '../../agents/menu/agent-tools.ts';
import { searchTools } from '../../agents/menu/search-tools.ts';
import type { OfferedTool } from '../../agents/models/model-request.ts';
import { toolResultOf } from '../../tools/calls/tool-result.ts';

const resultBytes = 32_000;
const mostServersNamed = 30;

/** The client's model has no prompt of Gangway's, so the description says what there is to find. */
export function searchListing(servers: string[], _meta: JsonObject): McpTool[] {
  const named = servers.slice(0, mostServersNamed).join(', ');
  const more = `Most tools${named && ` (of ${named})`} are not listed: search before you say that you cannot do something, and call them with ${callTool.alias}.`;
  const description = `${searchTool.definition.description} ${more}`;
  return [
    { ...searchTool.definition, description, annotations: { readOnlyHint: true }, _meta },
    { ...callTool.definition, _meta },
  ] as McpTool[];
}

function argumentsOf({ definition }: OfferedTool, given: JsonObject = {}): JsonObject {
  const { arguments: mended, problems } = mendArguments(given, definition.inputSchema);
  if (problems.length === 0) return mended;
  const list = problems.slice(0, 10).join('; ').slice(0, 1000);
  throw new GangwayError('invalid_request', `The call was not made: ${list}.`);
}

export async function search(
  listed: readonly AgentTool[],
  given?: JsonObject,
): Promise<ToolResult> {
  const query = argumentsOf(searchTool, given).query as string;
  const find = (name: string): AgentTool | undefined => listed.find(({ alias }) => alias === name);
  return toolResultOf(await searchTools({ listed, find }, query, resultBytes));
}

/** The call that a `call_tool` stands for. */
export function innerCall(given?: JsonObject): { name: string; arguments?: JsonObject } {
  const { name, arguments: inner } = argumentsOf(callTool, given);
  return { name: name as string, arguments: inner as JsonObject | undefined };
}
