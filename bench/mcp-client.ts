import { post, type Reply } from './requests.ts';
import { type CallArguments, calledTool, modernRevision } from './upstream/workload.ts';

const clientInfo = { name: 'bench', version: '1' };

/** An MCP client of one revision, which opens a session where the server wants one. */
export async function mcpClient(
  url: string,
  revision: string,
  given = {},
  { tool = calledTool, progress = false } = {},
): Promise<(input: CallArguments) => Reply> {
  const headers: Record<string, string> = { ...given, 'mcp-protocol-version': revision };
  const rpc = (id: number | undefined, method: string, params: object): Reply =>
    post(url, { jsonrpc: '2.0', id, method, params }, headers);
  let _meta: object | undefined;
  let id = 0;
  if (revision === modernRevision) {
    Object.assign(headers, { 'mcp-method': 'tools/call', 'mcp-name': tool });
    _meta = {
      'io.modelcontextprotocol/protocolVersion': revision,
      'io.modelcontextprotocol/clientInfo': clientInfo,
      'io.modelcontextprotocol/clientCapabilities': {},
    };
  } else {
    const opened = await rpc(id, 'initialize', {
      protocolVersion: revision,
      capabilities: {},
      clientInfo,
    });
    await opened.body.dump();
    const session = opened.headers['mcp-session-id'];
    if (session) headers['mcp-session-id'] = String(session);
    await (await rpc(undefined, 'notifications/initialized', {})).body.dump();
  }
  return (input) =>
    rpc(++id, 'tools/call', {
      name: tool,
      arguments: input,
      _meta: progress ? { ..._meta, progressToken: id } : _meta,
    });
}
