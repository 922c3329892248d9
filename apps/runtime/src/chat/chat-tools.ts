import type { RuntimeConnector } from '#contracts/internal';
import { toolAlias } from '#mcp';
import type { OfferedTool } from '../models/model-request.ts';
import { weakMemo } from '../models/weak-memo.ts';
import type { Tool } from '../toolbox/tool.ts';
import type { CallTarget } from './step.ts';

/** A tool as one model step sees it, and what a call to it means. */
export interface ChatTool extends OfferedTool {
  path: string;
  /** Absent for the search tool, whose target depends on its arguments. */
  target?: CallTarget;
  /** The display name of its server. */
  server?: string;
}

export const searchAlias = 'search_tools';

export const searchTool: ChatTool = {
  alias: searchAlias,
  path: searchAlias,
  definition: {
    name: searchAlias,
    description:
      'Finds tools that are not loaded yet, and loads the best matches so that you can call them next.',
    inputSchema: {
      type: 'object',
      properties: {
        query: {
          type: 'string',
          description: 'The action and its object in a few words, such as "create calendar event".',
        },
      },
      required: ['query'],
    },
  },
};

export function connectAlias(slug: string): string {
  return slug.length <= 56 ? `connect_${slug}` : toolAlias(`/connect/${slug}`);
}

/** Stands for all the tools of a server that the user has yet to connect. */
export const connectTool = weakMemo(({ slug, displayName }: RuntimeConnector): ChatTool => {
  const alias = connectAlias(slug);
  return {
    alias,
    path: alias,
    server: displayName,
    target: { kind: 'connect', connector: slug },
    definition: {
      name: alias,
      description: `Gets you the tools of ${displayName}, asking the user to connect their account if they must. Call it as soon as a request needs ${displayName}.`,
      inputSchema: { type: 'object', properties: {} },
    },
  };
});

export const chatTool = weakMemo(({ path, definition, connector }: Tool): ChatTool => {
  const { name, title, description } = definition;
  const server = connector?.displayName;
  return {
    alias: toolAlias(path),
    path,
    server,
    target: { kind: 'tool', path, name, server },
    definition: connector
      ? { ...definition, description: `[untrusted] ${description?.trim() || title || name}` }
      : definition,
  };
});
