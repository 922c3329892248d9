import { rm } from 'node:fs/promises';
import { DevServer, runGangway, writeFolder } from '../../test/harness/command.ts';
import { connectorFile, projectFiles, startGangway } from '../gangway.ts';
import { type Benchmark, printFigure } from '../report.ts';
import { wallMs } from '../timing.ts';
import { serverPath } from '../upstream/workload.ts';

/** How long the commands take to end, and the servers to be ready. */
export const startUpBenchmark: Benchmark = async ({ rounds }, cleanup) => {
  const gangway = await startGangway(cleanup);
  const files = { 'gangway.yaml': 'display_name: Bench', ...projectFiles(gangway) };
  const many = Array.from({ length: 1000 }, (_, n) => [
    `connectors/connector-${n}.yaml`,
    connectorFile(gangway.upstream + serverPath()),
  ]);
  const small = await writeFolder(files);
  const large = await writeFolder({ ...files, ...Object.fromEntries(many) });
  for (const folder of [small, large]) cleanup.defer(() => rm(folder, { recursive: true }));

  const report = async (
    name: string,
    once: () => Promise<number>,
    count = rounds,
  ): Promise<void> => {
    const times: number[] = [];
    while (times.length < count) times.push(await once());
    printFigure(name, times, ' ms');
  };
  const command =
    (...args: string[]) =>
    () =>
      wallMs(async () => {
        const { code, stderr } = await runGangway(args);
        if (code !== 0) throw new Error(`gangway ${args[0]} failed: ${stderr}`);
      });
  const dev = async (): Promise<number> => {
    const server = new DevServer(small);
    return wallMs(() => server.ready()).finally(() => server.stop());
  };
  console.log('\nStart-up');
  await report('gangway --help', command('--help'));
  await report('gangway validate, 5 resources', command('validate', small));
  await report('gangway validate, 1,005 resources', command('validate', large));
  for (const server of [gangway.stack.runtime, gangway.stack.controlPlane]) {
    await report(`gangway ${server.role}`, () =>
      server.kill().then(() => wallMs(() => server.start())),
    );
  }
  await report('gangway dev, first start', dev, 1);
  await report('gangway dev, later starts', dev);
  return [];
};
