import { LRUCache } from 'lru-cache';
import { modelTool } from '#mcp';
import { ToolIndex } from '../../chat/tool-index.ts';
import { weakMemo } from '../../models/weak-memo.ts';
import type { AgentTool } from './agent-tools.ts';
import type { ToolMenu } from './tool-menu.ts';

const bestMatches = 5;
const mostNamed = 20;

/** Users with the same tools share one list, and so one index. The bound counts tools. */
const indexes = new LRUCache<readonly AgentTool[], Promise<ToolIndex<AgentTool>>>({
  maxSize: 25_000,
  sizeCalculation: (_index, tools) => Math.min(tools.length + 1, 25_000),
  memoMethod: (tools) => ToolIndex.of(tools),
});

/** One line of JSON. No provider checks it, so one form serves them all. */
export const definitionOf = weakMemo(({ alias, definition }: AgentTool): string => {
  const { description, inputSchema } = modelTool(definition, 'openai_compatible');
  return JSON.stringify({ name: alias, description, parameters: inputSchema });
});

/** The definitions of the tools that a query names, or else matches best, as far as they fit. */
export async function searchTools(menu: ToolMenu, query: string, bytes: number): Promise<string> {
  const words = query.slice(0, 2000).match(/[\w-]+/g) ?? [];
  const named = [...new Set(words)].flatMap((word) => menu.find(word) ?? []);
  const matches =
    named.length > 0
      ? named.slice(0, mostNamed)
      : (await indexes.memo(menu.listed)).search(query, bestMatches);
  if (matches.length === 0) return 'No tool matches. Try other words.';
  let used = 0;
  const lines = matches.map((tool, index) => {
    const line = definitionOf(tool);
    used += Buffer.byteLength(line);
    return index === 0 || used <= bytes ? line : JSON.stringify({ name: tool.alias });
  });
  return lines.join('\n');
}
