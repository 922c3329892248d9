import { hash } from 'node:crypto';
import type { Tool as McpTool } from '@modelcontextprotocol/server';
import {
  clientLimits,
  connectorPath,
  isJsonObject,
  type JsonObject,
  type McpServerSpec,
} from '#contracts';
import { toolAlias } from '#mcp';
import {
  type AgentTool,
  agentTool,
  callAlias,
  connectTool,
  searchAlias,
} from '../../agents/menu/agent-tools.ts';
import type { Offer } from '../../tools/toolbox/offer.ts';
import { needsConnecting, type Server } from '../../tools/toolbox/server.ts';
import type { Tool } from '../../tools/toolbox/tool.ts';
import type { Addresses } from './addresses.ts';
import { searchListing } from './tool-search.ts';

/** On a listed tool, the Gangway servers that it has come through. Calls carry them in a header. */
const viaKey = 'gangway/via';
export const viaHeader = 'gangway-via';
export const maxHops = 8;

export interface ExportedTool {
  path: string;
  listed: McpTool;
  /** Set on the one tool that stands in for a server until the caller has connected it. */
  connect?: string;
  /** Whether a 2026-07-28 client has to copy some of its arguments into headers. */
  mirrorsArguments: boolean;
  /** As a search shows it. A tool that is only for its server's app has none. */
  forModel?(): AgentTool;
}

/** An `mcp_server` resource, as it is for every caller. */
export interface ExportedServer {
  id: string;
  spec: Pick<McpServerSpec, 'toolLoading'>;
  addresses: Addresses;
}

const byServer = new WeakMap<ExportedServer, WeakMap<object, Map<string, ExportedTools>>>();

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

/** A name that every client takes. It depends on nothing but the one that it stands for. */
function portable(name: string): string {
  const { nameLength } = clientLimits;
  if (name.length <= nameLength && /^[\w-]+$/.test(name)) return name;
  const stem = name.replace(/[^\w-]+/g, '_').slice(0, nameLength - 9);
  return `${stem}-${hash('sha256', name).slice(0, 8)}`;
}

function connecting({ slug, connector }: Server, { id }: ExportedServer): ExportedTool {
  const name = portable(`connect_${slug}`);
  const description = `Gives a link where the user can connect ${connector.displayName}. Its tools can be used after that.`;
  return {
    path: connectorPath(connector),
    listed: { name, description, inputSchema: { type: 'object' }, _meta: { [viaKey]: [id] } },
    connect: slug,
    mirrorsArguments: false,
    forModel: () => ({ ...connectTool(connector), alias: name }),
  };
}

function exported(tool: Tool, name: string, { id, addresses }: ExportedServer): ExportedTool {
  const { title, description, inputSchema, annotations, via = [], app } = tool.definition;
  const _meta: JsonObject = { [viaKey]: [...via, id] };
  const slug = tool.connector?.slug ?? '';
  // A client could not load the app of a connector whose resources are not served.
  if (app && addresses.resources.includes(slug)) {
    const resourceUri = app.resourceUri && addresses.uri(slug, app.resourceUri);
    Object.assign(_meta, { ui: { ...app, resourceUri }, 'ui/resourceUri': resourceUri });
  }
  return {
    path: tool.path,
    listed: {
      name,
      title,
      description,
      inputSchema: listedSchema(inputSchema),
      annotations,
      _meta,
    },
    mirrorsArguments: JSON.stringify(inputSchema).includes('"x-mcp-header"'),
    forModel: tool.policy.appOnly ? undefined : () => ({ ...agentTool(tool), alias: name }),
  };
}

/** What an MCP server resource offers one caller. */
export class ExportedTools {
  /** What a client is shown: each tool, or else the search and the few that must be listed. */
  readonly listed: McpTool[];
  readonly all: ExportedTool[];
  /** A tool answers to each name that it could be listed under, so a client's old list holds. */
  private readonly byName = new Map<string, ExportedTool>();
  private findable?: AgentTool[];

  constructor(offer: Offer, server: ExportedServer) {
    const { id } = server;
    const { toolLoading } = server.spec;
    const tools = offer.tools.filter(
      ({ definition: { via = [] } }) => !via.includes(id) && via.length < maxHops,
    );
    this.all = offer.servers.filter(needsConnecting).map((one) => connecting(one, server));
    const searches =
      toolLoading === 'search' ||
      (toolLoading === 'auto' && tools.length + this.all.length > clientLimits.tools);
    for (const tool of this.all) this.answerTo([`connect_${tool.connect}`], tool);

    // No tool keeps a name that two would have, so a client's old list can never reach the wrong one.
    const spellings = (name: string): string[] => [...new Set([name, portable(name)])];
    const claims = Map.groupBy(
      [
        ...tools.flatMap(({ path, definition }) => [
          ...new Set([definition.name, toolAlias(path)].flatMap(spellings)),
        ]),
        ...this.byName.keys(),
        ...(searches ? [searchAlias, callAlias] : []),
      ],
      (name) => name,
    );
    for (const tool of tools) {
      const [own, alias] = [tool.definition.name, toolAlias(tool.path)];
      const free = spellings(own).every((name) => claims.get(name)!.length === 1);
      // An app calls its server's tools by their own names, and its host looks those up in the list.
      const name = free && tool.definition.app ? own : portable(free ? own : alias);
      this.all.push(exported(tool, name, server));
      this.answerTo([...spellings(alias), ...(free ? spellings(own) : [])], this.all.at(-1)!);
    }

    // Its link says to call it again, and some clients never learn of any other tool.
    for (const one of offer.servers.filter(({ connector }) => connector.connectable)) {
      const tool = connecting(one, server);
      if (!this.byName.has(tool.listed.name)) this.byName.set(tool.listed.name, tool);
    }

    const each = this.all.map((tool) => tool.listed);
    const servers = offer.servers.map(({ connector }) => connector.displayName);
    const needed = this.all.filter(({ connect, listed }) => connect ?? listed._meta?.ui);
    this.listed = searches
      ? [...searchListing(servers, { [viaKey]: [id] }), ...needed.map((tool) => tool.listed)].slice(
          0,
          clientLimits.tools,
        )
      : each;
  }

  get searchable(): readonly AgentTool[] {
    return (this.findable ??= this.all.flatMap((tool) => tool.forModel?.() ?? []));
  }

  get(name: string): ExportedTool | undefined {
    return this.byName.get(name);
  }

  private answerTo(names: string[], tool: ExportedTool): void {
    for (const name of [tool.listed.name, ...names]) this.byName.set(name, tool);
  }
}

/** Callers who are offered the same share one. */
export function exportedTools(offer: Offer, server: ExportedServer): ExportedTools {
  let byTools = byServer.get(server);
  if (!byTools) byServer.set(server, (byTools = new WeakMap()));
  let variants = byTools.get(offer.tools);
  if (!variants) byTools.set(offer.tools, (variants = new Map()));
  const key = offer.servers.map((one) => one.slug + (needsConnecting(one) ? '?' : '')).join();
  let tools = variants.get(key);
  if (!tools) {
    if (variants.size >= 64) variants.clear();
    variants.set(key, (tools = new ExportedTools(offer, server)));
  }
  return tools;
}
