import {
  type CatalogTool,
  clientLimits,
  coversPath,
  type Problem,
  type Resource,
} from '#contracts';
import { jsonBytes } from '#mcp';
import { resourceFile } from '#project';

const mostNamed = 5;

/** What MCP clients would drop from a server's list without a word, or get in its place. */
export function clientWarnings(server: Resource<'mcp_server'>, known: CatalogTool[]): Problem[] {
  const { tools: entries, toolLoading } = server.spec;
  if (toolLoading === 'search') return [];
  const paths = new Set(entries);
  const wildcards = entries.filter((entry) => entry.endsWith('*'));
  const tools = known.filter(
    ({ path }) => paths.has(path) || wildcards.some((entry) => coversPath(entry, path)),
  );
  const messages: string[] = [];
  const many = `tools covers ${tools.length} tools`;
  if (tools.length > clientLimits.tools) {
    messages.push(
      toolLoading === 'all'
        ? `${many}, and some clients take only ${clientLimits.tools}. List fewer, or set tool_loading: search.`
        : `${many}, so whoever has over ${clientLimits.tools} gets search_tools and call_tool in their place. List fewer, or set tool_loading: search to confirm it.`,
    );
  }
  const large = tools
    .filter(({ definition }) => jsonBytes(definition.inputSchema) > clientLimits.schemaBytes)
    .map(({ path }) => path);
  if (large.length > 0) {
    const more = large.length > mostNamed ? ` and ${large.length - mostNamed} more` : '';
    messages.push(
      `tools covers ${large.slice(0, mostNamed).join(', ')}${more}, whose input schema is over ${clientLimits.schemaBytes} bytes. Some clients drop such a tool. With tool_loading: search they can still call it.`,
    );
  }
  return messages.map((message) => ({ severity: 'warning', file: resourceFile(server), message }));
}
