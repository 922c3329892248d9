import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { localhostHostValidation } from '@modelcontextprotocol/node';
import { listen, type Handler, type LoopbackServer } from './loopback.ts';
import { reportTools } from './metrics/reports.ts';
import { serveStandIn } from './stand-in-model/stand-in-model.ts';
import { serveMcp } from './stateless-mcp.ts';
import { Tracker } from './tracker/tracker.ts';

/** The ports that quickstart/gangway.yaml names. */
const usualPorts = { tracker: 7410, metrics: 7411, standIn: 7412 };
type Name = keyof typeof usualPorts;

/**
 * Starts the sample servers in this process. A grant is bound to its server's URL, so the ports of
 * the first start are kept in `dataDir`. Returns the project variables that differ from the usual.
 */
export async function startSampleServers(
  dataDir: string,
  { freePorts }: { freePorts: boolean },
): Promise<Record<string, string>> {
  const portsFile = join(dataDir, 'ports.json');
  const ports: Partial<typeof usualPorts> = existsSync(portsFile)
    ? JSON.parse(readFileSync(portsFile, 'utf8'))
    : {};
  const variables: Record<string, string> = {};
  const hostIsLocal = localhostHostValidation();

  async function start(name: Name, variable: string, path: string, handler: Handler) {
    const guarded: Handler = (request, response) =>
      hostIsLocal(request, response) && handler(request, response);
    const port = ports[name] ?? (freePorts ? 0 : usualPorts[name]);
    const server: LoopbackServer = await listen(guarded, port).catch((error) => {
      if (error.code !== 'EADDRINUSE') throw error;
      if (name !== 'tracker' || ports.tracker === undefined) return listen(guarded);
      throw new Error(
        `Port ${port}, which the sample tracker keeps, is in use. Stop the other \`npm start\` ` +
          `or whatever holds it. To move the tracker and connect again, delete ${portsFile}.`,
      );
    });
    ports[name] = server.port;
    if (server.port !== usualPorts[name]) variables[variable] = server.origin + path;
    return server;
  }

  const { origin } = await start('tracker', 'TRACKER_URL', '/mcp', (request, response) =>
    tracker.handle(request, response),
  );
  const tracker = new Tracker(origin, { stateFile: join(dataDir, 'tracker.json') });
  await start('metrics', 'METRICS_URL', '/mcp', (request, response) =>
    serveMcp(request, response, reportTools()),
  );
  await start('standIn', 'STAND_IN_URL', '/v1', serveStandIn);
  writeFileSync(portsFile, JSON.stringify(ports));
  return variables;
}
