import MiniSearch from 'minisearch';
import { isJsonObject, type JsonObject } from '#contracts';
import type { OfferedTool } from '../models/model-request.ts';
import { stem, words } from './search-terms.ts';

type Searchable = Pick<OfferedTool, 'definition'> & { server?: string };

const longestText = 1000;
const mostQueryTerms = 32;

/** The names, descriptions and choices of a tool's arguments. */
function argumentText({ properties }: JsonObject): string {
  return Object.entries(isJsonObject(properties) ? properties : {})
    .flatMap(([name, schema]) =>
      isJsonObject(schema) ? [name, schema.description, schema.enum] : name,
    )
    .flat()
    .filter((text) => typeof text === 'string')
    .join(' ');
}

/** Ranks tools for a request in plain words, by BM25 over stemmed text. */
export class ToolIndex<Tool extends Searchable> {
  private readonly index = new MiniSearch({
    fields: ['name', 'description', 'arguments', 'server'],
    tokenize: words,
    processTerm: stem,
    searchOptions: {
      boost: { name: 2, arguments: 0.5 },
      tokenize: (term) => [term],
      processTerm: (term) => term,
    },
  });

  private constructor(private readonly tools: readonly Tool[]) {}

  /** Indexes in slices, so that thousands of tools do not hold up other chats. */
  static async of<Tool extends Searchable>(tools: readonly Tool[]): Promise<ToolIndex<Tool>> {
    const made = new ToolIndex(tools);
    const documents = tools.map(({ definition, server }, id) => ({
      id,
      server,
      name: `${definition.name} ${definition.title ?? ''}`,
      description: definition.description?.slice(0, longestText),
      arguments: argumentText(definition.inputSchema).slice(0, longestText),
    }));
    await made.index.addAllAsync(documents, { chunkSize: 100 });
    return made;
  }

  search(query: string, count: number): Tool[] {
    const terms = [...new Set(words(query.slice(0, longestText)).map(stem))];
    const totals = new Map<number, number>();
    for (const term of terms.slice(0, mostQueryTerms)) {
      // The root favours a tool that matches several words over one that repeats a rare word.
      for (const { id, score } of this.index.search(term)) {
        totals.set(id, (totals.get(id) ?? 0) + Math.sqrt(score));
      }
    }
    return [...totals]
      .sort(([, a], [, b]) => b - a)
      .slice(0, count)
      .map(([id]) => this.tools[id]!);
  }
}
