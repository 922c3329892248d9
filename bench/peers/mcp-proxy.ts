import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Server } from '@modelcontextprotocol/server';
import { proxyServer, startHTTPServer } from 'mcp-proxy';
import { fetch } from 'undici';
import { freePorts } from '../../dist/apps/cli/src/servers/free-port.js';

const identity = { name: 'bench', version: '1' };
const client = new Client(identity, { versionNegotiation: { mode: 'auto' } });
await client.connect(new StreamableHTTPClientTransport(new URL(process.argv[2]!), { fetch }));

const [port] = await freePorts(1);
await startHTTPServer({
  host: '127.0.0.1',
  port,
  // Keeping events for resumption, and logging, would only add to its cost.
  eventStore: false,
  logger: { info() {}, error: console.error },
  async createServer() {
    const serverCapabilities = client.getServerCapabilities()!;
    const server = new Server(identity, { capabilities: serverCapabilities });
    await proxyServer({ client, server, serverCapabilities });
    return server;
  },
});
console.log(JSON.stringify({ url: `http://127.0.0.1:${port}/mcp` }));
