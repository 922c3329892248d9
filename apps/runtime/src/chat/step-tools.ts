import { LRUCache } from 'lru-cache';
import { GangwayError, type JsonObject } from '#contracts';
import type { CallPart } from '../models/model-request.ts';
import { weakMemo } from '../models/weak-memo.ts';
import type { Offer } from '../toolbox/offer.ts';
import { type ChatTool, chatTool, connectTool, searchTool } from './chat-tools.ts';
import { type CallTarget, isBuiltIn } from './step.ts';
import { ToolIndex } from './tool-index.ts';

const matchesLoaded = 8;

/** Users with the same tools share one list, and so one index. The bound counts tools. */
const indexes = new LRUCache<readonly ChatTool[], Promise<ToolIndex<ChatTool>>>({
  maxSize: 25_000,
  sizeCalculation: (_index, tools) => Math.min(tools.length + 1, 25_000),
});

const listedTools = weakMemo((tools: Offer['tools']) => tools.map((tool) => chatTool(tool)));

const byPath = weakMemo(
  (tools: readonly ChatTool[]) => new Map(tools.map((tool) => [tool.path, tool])),
);

const builtIns = weakMemo((tools: readonly ChatTool[]) =>
  tools.filter(({ path }) => isBuiltIn(path)),
);

function connectTools({ servers }: Offer): ChatTool[] {
  return servers
    .filter(({ status }) => status !== 'connected' && status !== 'unavailable')
    .map(({ connector }) => connectTool(connector));
}

function tooManyTools(tools: ChatTool[], limit: number): GangwayError {
  const counts = [...Map.groupBy(tools, ({ server }) => server ?? 'functions and built-in tools')]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([server, own]) => `${server}: ${own.length}`);
  return new GangwayError(
    'too_many_tools',
    `This agent has ${tools.length} tools, and a model takes at most ${limit} ` +
      `(${counts.slice(0, 20).join(', ')}). Disconnect a server, or ask an admin to narrow its ` +
      'tools with security.include or to set tool_overflow: search.',
  );
}

function notRun(message: string): CallTarget {
  return { kind: 'not_run', outcome: { error: { code: 'invalid_request', message } } };
}

/** The tools of one model request: all that the user is offered, or a search over them. */
export class StepTools {
  readonly offered: readonly ChatTool[];
  private readonly searchable?: readonly ChatTool[];
  private readonly room: number = 0;

  /** `used` lists the paths that the conversation has found or called, oldest first. */
  constructor(
    offer: Offer,
    { limit, overflow }: { limit: number; overflow: 'search' | 'fail' },
    used: readonly string[],
  ) {
    const listed = listedTools(offer.tools);
    const connects = connectTools(offer);
    if (listed.length + connects.length <= limit) {
      this.offered = connects.length > 0 ? [...listed, ...connects] : listed;
      return;
    }
    if (overflow === 'fail') throw tooManyTools([...listed, ...connects], limit);

    const wanted = [...builtIns(listed), ...connects];
    const pinned = wanted.slice(0, Math.floor((limit - 1) / 2));
    this.searchable = pinned.length < wanted.length ? [...listed, ...connects] : listed;
    this.room = limit - 1 - pinned.length;
    const permitted = byPath(this.searchable);
    const loaded = new Set<ChatTool>();
    for (let index = used.length - 1; index >= 0 && loaded.size < this.room; index--) {
      const tool = permitted.get(used[index]!);
      if (tool && !pinned.includes(tool)) loaded.add(tool);
    }
    const ordered = [...loaded].sort((a, b) => (a.path < b.path ? -1 : 1));
    this.offered = [searchTool, ...pinned, ...ordered];
  }

  get searches(): boolean {
    return this.searchable !== undefined;
  }

  async targetOf(call: CallPart): Promise<CallTarget> {
    const tool = this.offered.find(({ alias }) => alias === call.alias);
    if (!tool) return { kind: 'not_offered' };
    if (call.malformed) return notRun(`The call was not made. ${call.malformed}`);
    return tool.target ?? this.search(call.arguments);
  }

  private async search({ query }: JsonObject): Promise<CallTarget> {
    if (typeof query !== 'string') return notRun('Give "query" as a string.');
    const tools = this.searchable!;
    let index = indexes.get(tools);
    if (!index) indexes.set(tools, (index = ToolIndex.of(tools)));
    const matches = (await index).search(query, Math.min(matchesLoaded, this.room));
    const lines = matches.map(({ alias, definition }) => {
      const summary = (definition.description ?? '').replace(/\s+/g, ' ').slice(0, 200);
      return `- ${alias}: ${summary}`;
    });
    const text =
      matches.length > 0
        ? `These tools are now loaded:\n${lines.join('\n')}`
        : 'No tool matches. Try other words.';
    return {
      kind: 'search',
      found: matches.map(({ path }) => path),
      outcome: { result: { content: [{ type: 'text', text }], isError: false } },
    };
  }
}
