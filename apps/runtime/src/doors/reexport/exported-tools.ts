import { hash } from 'node:crypto';
import type { Tool as McpTool } from '@modelcontextprotocol/server';
import { connectorPath, isJsonObject, type JsonObject } from '#contracts';
import { toolAlias } from '#mcp';
import type { Offer } from '../../tools/toolbox/offer.ts';
import { needsConnecting } from '../../tools/toolbox/server.ts';
import type { Tool } from '../../tools/toolbox/tool.ts';

/** On a listed tool, the Gangway servers that it has come through. Calls carry them in a header. */
const viaKey = 'gangway/via';
export const viaHeader = 'gangway-via';
export const maxHops = 8;

export interface ExportedTool {
  path: string;
  listed: McpTool;
  /** Set on the one tool that stands in for a server which the caller has not connected. */
  connect?: string;
  /** Whether a 2026-07-28 client has to copy some of its arguments into headers. */
  mirrorsArguments: boolean;
}

export type ExportedTools = ReadonlyMap<string, ExportedTool>;

const byToolList = new WeakMap<readonly Tool[], Map<string, ExportedTools>>();

export function serverId(projectId: string, name: string): string {
  return hash('sha256', `${projectId}/${name}`, 'base64url').slice(0, 16);
}

/** The official clients reject a whole list for one schema whose top level has another shape. */
function listedSchema({
  properties,
  required,
  $schema,
  ...rest
}: JsonObject): McpTool['inputSchema'] {
  const schema: JsonObject = { ...rest, type: 'object' };
  if (typeof $schema === 'string') schema.$schema = $schema;
  if (Array.isArray(required))
    schema.required = required.filter((name) => typeof name === 'string');
  if (isJsonObject(properties)) {
    schema.properties = Object.fromEntries(
      Object.entries(properties).map(([name, property]) => [
        name,
        isJsonObject(property) ? property : property === false ? { not: {} } : {},
      ]),
    );
  }
  return schema as McpTool['inputSchema'];
}

/** What an MCP server resource offers one caller, by the name that it is listed under. */
export function exportedTools(offer: Offer, id: string): ExportedTools {
  const unconnected = offer.servers.filter(needsConnecting);
  const key = `${id}:${unconnected.map(({ slug }) => slug).join()}`;
  let variants = byToolList.get(offer.tools);
  if (!variants) byToolList.set(offer.tools, (variants = new Map()));
  const known = variants.get(key);
  if (known) return known;

  const tools = offer.tools.filter(
    ({ definition: { via = [] } }) => !via.includes(id) && via.length < maxHops,
  );
  const exported = new Map<string, ExportedTool>();
  for (const { slug, connector } of unconnected) {
    const name = `connect_${slug}`;
    const description = `Gives a link where the user can connect ${connector.displayName}. Its tools are listed after that.`;
    const listed = {
      name,
      description,
      inputSchema: { type: 'object' as const },
      _meta: { [viaKey]: [id] },
    };
    exported.set(name, {
      path: connectorPath(connector),
      listed,
      connect: slug,
      mirrorsArguments: false,
    });
  }
  // No tool keeps a name that two would have, so a client's old list can never reach the wrong one.
  const claims = Map.groupBy(tools, (tool) => tool.definition.name);
  const aliases = new Map(tools.map((tool) => [toolAlias(tool.path), tool]));
  for (const [alias, tool] of aliases) {
    const { title, description, inputSchema, annotations, via = [], name: own } = tool.definition;
    const free = claims.get(own)?.length === 1 && !aliases.has(own) && !exported.has(own);
    const name = free ? own : alias;
    const listed: McpTool = {
      name,
      title,
      description,
      inputSchema: listedSchema(inputSchema),
      annotations,
      _meta: { [viaKey]: [...via, id] },
    };
    const mirrorsArguments = JSON.stringify(inputSchema).includes('"x-mcp-header"');
    exported.set(name, { path: tool.path, listed, mirrorsArguments });
  }
  if (variants.size >= 64) variants.clear();
  variants.set(key, exported);
  return exported;
}
