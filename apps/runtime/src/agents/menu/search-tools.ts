import { LRUCache } from 'lru-cache';
import { modelTool } from '#mcp';
import { weakMemo } from '../models/weak-memo.ts';
import { clipped } from '../models/sizes.ts';
import type { AgentTool } from './agent-tools.ts';
import { ToolIndex } from './tool-index.ts';
import type { ToolMenu } from './tool-menu.ts';

const bestMatches = 8;
const mostNamed = 20;
/** Most matches are not wanted, and all that a result holds is sent again with every later request. */
const matchBytes = 2000;
const summaryBytes = 100;

/** Users with the same tools share one list, and so one index. The bound counts tools. */
const indexes = new LRUCache<readonly AgentTool[], Promise<ToolIndex<AgentTool>>>({
  maxSize: 25_000,
  sizeCalculation: (_index, tools) => Math.min(tools.length + 1, 25_000),
  memoMethod: (tools) => ToolIndex.of(tools),
});

/** One line of JSON. No provider checks it, so one form serves them all. */
export const definitionOf = weakMemo(({ alias, definition }: AgentTool): string => {
  const { description, inputSchema } = modelTool(definition, 'openai');
  return JSON.stringify({ name: alias, description, parameters: inputSchema });
});

/** The first definition and as many more as fit. The other tools get a name and a few words. */
function describe(tools: AgentTool[], bytes: number): string {
  let used = 0;
  const whole = tools.filter(
    (tool, index) => (used += Buffer.byteLength(definitionOf(tool))) <= bytes || index === 0,
  );
  const others = tools.slice(whole.length).map(({ alias, definition }) => {
    const [sentence = ''] = (definition.description ?? '').split(/\.\s|\n/, 1);
    return `${alias}: ${clipped(sentence.replace('[untrusted] ', ''), summaryBytes)}`;
  });
  const more =
    others.length > 0 ? ['Also, with a definition if you search for its name:', ...others] : [];
  return [...whole.map((tool) => definitionOf(tool)), ...more].join('\n');
}

/** The tools that a query names, or else those that it matches best, in about this many bytes. */
export async function searchTools(
  menu: Pick<ToolMenu, 'listed' | 'find'>,
  query: string,
  bytes: number,
): Promise<string> {
  const words = query.slice(0, 2000).match(/[\w-]+/g) ?? [];
  const named = [...new Set(words)].flatMap((word) => menu.find(word) ?? []);
  if (named.length > 0) return describe(named.slice(0, mostNamed), bytes);
  const matches = (await indexes.memo(menu.listed)).search(query, bestMatches);
  return describe(matches, Math.min(matchBytes, bytes)) || 'No tool matches. Try other words.';
}
