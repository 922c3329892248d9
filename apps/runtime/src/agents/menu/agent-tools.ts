import { type CallTarget, type JsonObject, readJson } from '#contracts';
import type { RuntimeConnector } from '#contracts/internal';
import { toolAlias } from '#mcp';
import type { OfferedTool } from '../models/model-request.ts';
import { weakMemo } from '../models/weak-memo.ts';
import type { Server } from '../../tools/toolbox/server.ts';
import type { Tool } from '../../tools/toolbox/tool.ts';
import { unmarked } from '../history/marks.ts';

/** A tool as a model sees it, and what a call to it means. */
export interface AgentTool extends OfferedTool {
  target: CallTarget;
  /** The display name of its server. */
  server?: string;
}

export const searchAlias = 'search_tools';
export const callAlias = 'call_tool';
export const readAlias = 'read_result';

function offered(
  name: string,
  description: string,
  properties: Record<string, JsonObject>,
  required?: string[],
): OfferedTool {
  const inputSchema = { type: 'object', properties, required };
  return { alias: name, definition: { name, description, inputSchema } };
}

export const searchTool = offered(
  searchAlias,
  'Gives the definitions of the tools that best match a query.',
  {
    query: {
      type: 'string',
      description:
        'The exact names of tools, or an action and its object, such as "create calendar event".',
    },
  },
  ['query'],
);

export const callTool = offered(
  callAlias,
  `Calls a tool whose definition ${searchAlias} has given you.`,
  {
    name: { type: 'string' },
    arguments: { type: 'object', additionalProperties: true, description: "The tool's arguments." },
  },
  ['name'],
);

export const readTool = offered(
  readAlias,
  'Reads or searches an earlier result that was cut.',
  {
    id: { type: 'string', description: 'The id of its call.' },
    query: { type: 'string', description: 'Text to find.' },
    offset: { type: 'integer', description: 'In characters. From the end if negative.' },
    length: { type: 'integer' },
    uri: { type: 'string', description: 'A link in it, to read instead.' },
  },
  ['id'],
);

export function connectAlias(slug: string): string {
  return slug.length <= 56 ? `connect_${slug}` : toolAlias(`/connect/${slug}`);
}

export function needsConnectTool({ status }: Server): boolean {
  return status !== 'connected' && status !== 'unavailable';
}

/** Stands for all the tools of a server that the user has yet to connect. */
export const connectTool = weakMemo(({ slug, displayName }: RuntimeConnector): AgentTool => ({
  ...offered(
    connectAlias(slug),
    `Gets you the tools of ${displayName}, asking the user to connect their account if they must. Call it as soon as a request needs ${displayName}.`,
    {},
  ),
  server: displayName,
  target: { kind: 'connect', connector: slug },
}));

/** A server's words stand in a schema too, where they must not pass for a note either. */
function safeSchema(schema: JsonObject): JsonObject {
  const json = JSON.stringify(schema);
  const safe = unmarked(json);
  return safe === json ? schema : (readJson(safe) as JsonObject);
}

export const agentTool = weakMemo(({ path, definition, connector }: Tool): AgentTool => {
  const { name, title, description, inputSchema, annotations } = definition;
  const server = connector?.displayName;
  const readOnly = annotations?.readOnlyHint === true || undefined;
  return {
    alias: toolAlias(path),
    server,
    target: { kind: 'tool', path, name, server, readOnly },
    definition: connector
      ? {
          name,
          title,
          description: `[untrusted] ${unmarked(description?.trim() || title || name)}`,
          inputSchema: safeSchema(inputSchema),
        }
      : definition,
  };
});
