import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePorts } from '../../dist/apps/cli/src/servers/free-port.js';
import { eventually } from '../../test/harness/eventually.ts';
// It has no setting for its address, and would listen on every interface.
import '../../test/servers/loopback-preload.js';

const home = mkdtempSync(join(tmpdir(), 'gangway-bench-hub-'));
process.once('exit', () => rmSync(home, { recursive: true }));
process.env.HOME = process.env.USERPROFILE = home;

// Unless it finds a fresh copy of its marketplace, it downloads one when it starts.
const marketplace = {
  registry: { servers: [{}] },
  lastFetchedAt: Date.now(),
  serverDocumentation: {},
};
mkdirSync(join(home, '.mcp-hub/cache'), { recursive: true });
writeFileSync(join(home, '.mcp-hub/cache/registry.json'), JSON.stringify(marketplace));

const config = join(home, 'servers.json');
writeFileSync(config, JSON.stringify({ mcpServers: { records: { url: process.argv[2] } } }));
const [port] = await freePorts(1);
process.argv.splice(2, Infinity, '--port', String(port), '--config', config);

// It logs to standard output, where the benchmark looks for the URL.
const print = console.log;
console.log = console.info = console.debug = () => {};
await import('mcp-hub/dist/cli.js');

const api = `http://127.0.0.1:${port}/api`;
await eventually(async () => {
  const { servers } = await (await fetch(`${api}/health`)).json();
  if (servers[0].status !== 'connected') throw new Error(`mcp-hub is ${servers[0].status}.`);
});
print(JSON.stringify({ url: `${api}/servers/tools` }));
