import { join, resolve } from 'node:path';
import { GangwayError } from '#contracts';
import { formatProblem, readProject } from '#project';
import { Bridge } from '../stdio/bridge.ts';
import { FolderCommands } from '../stdio/folder-commands.ts';
import { forkChild } from './child.ts';
import { adoptDatabase, openDevData } from './dev-data.ts';
import { DevFolder } from './dev-folder.ts';
import { startEmbeddedDatabase } from './embedded-database.ts';
import { freePorts } from './free-port.ts';
import { localEgress, localOrg as org } from './local-egress.ts';
import { pairSettings } from './production-settings.ts';
import { readSettings } from './read-settings.ts';
import { Shutdown } from './shutdown.ts';

export interface DevOptions {
  port?: number;
  data?: string;
  json?: boolean;
}

export async function runDev(dir: string, options: DevOptions): Promise<void> {
  const folder = resolve(dir);
  const dataFolder = resolve(options.data ?? join(folder, '.gangway'));
  const operator = readSettings();
  const { limits } = operator;
  const { sources, problems } = await readProject(folder, { environment: 'dev', limits });
  if (!sources.length && problems.length) {
    throw new GangwayError('invalid_request', problems.map(formatProblem).join('\n'));
  }

  const data = await openDevData(dataFolder, folder);
  const chosen = options.port ?? operator.port;
  const [port = chosen, runtimePort = chosen + 1] = chosen ? [] : await freePorts(2);
  const shutdown = new Shutdown();
  await shutdown.starting(async () => {
    const runtime = forkChild('runtime', shutdown);
    const [database, { startControlPlane, DevProject }] = await Promise.all([
      operator.database_url
        ? adoptDatabase(operator.database_url)
        : startEmbeddedDatabase(join(dataFolder, 'database'), shutdown),
      import('#control-plane'),
    ]);
    const bridge = new Bridge(dataFolder);
    const address = await bridge.listen();
    shutdown.add(() => bridge.close());
    const settings = pairSettings({
      ...operator,
      ...database,
      host: '127.0.0.1',
      port,
      runtime_port: runtimePort,
      public_url: `http://127.0.0.1:${port}`,
      runtime_url: `http://127.0.0.1:${runtimePort}`,
      master_key: operator.master_key ?? data.masterKey,
      log_level: process.env.GANGWAY_LOG_LEVEL ? operator.log_level : 'warn',
      drain_seconds: 3,
      mcp_client: localEgress(operator.mcp_client, address),
      dev: { signInSecret: data.signInSecret, bridge: address },
    });
    const controlPlane = await startControlPlane(settings.controlPlane);
    shutdown.add(controlPlane.close);

    const project = controlPlane.app.get(DevProject);
    await project.open({ org, ...data });
    const commands = new FolderCommands(bridge, (slug) => project.relist(slug));
    shutdown.add(() => commands.close());
    const files = new DevFolder({ folder, dataFolder, data, limits, project, commands });
    shutdown.add(files.watch());
    const [loaded] = await Promise.all([
      files.load(),
      runtime.start({ ...settings.runtime, dev: { signInSecret: '' } }),
    ]);
    if (!loaded) console.error('The folder was not loaded. Mend the errors above and save.');
    await project.discovered();

    const { public_url: url, runtime_url: runtimeUrl } = settings.controlPlane;
    const { serviceToken, adminToken } = data;
    const signInUrl = `${url}/dev/sign-in?secret=${data.signInSecret}`;
    const facts = {
      controlPlane: url,
      runtime: runtimeUrl,
      org,
      project: data.project,
      serviceToken,
      adminToken,
      signInUrl,
    };
    console.log(options.json ? JSON.stringify(facts) : describe(facts));
  });
}

function describe(facts: Record<string, string>): string {
  return `Gangway is running. Saved files reload. Ctrl-C stops it.

  Chat and console  ${facts.signInUrl}
  GraphQL           ${facts.controlPlane}/graphql
  Admin token       ${facts.adminToken}
  Runtime           ${facts.runtime}
  Service token     ${facts.serviceToken} (organisation ${facts.org}, project ${facts.project})
`;
}
