import { watch } from 'node:fs';
import { sep } from 'node:path';
import type { Problem } from '#contracts';
import type { DevProject } from '#control-plane';
import { formatProblem, readProject } from '#project';
import type { Limits } from '#server/settings';
import { type DevData, saveDevData } from './dev-data.ts';

/** Editors save in several steps. */
const settleMs = 80;
const resourceFolders = ['connectors', 'models', 'agents', 'functions', 'flows', 'mcp_servers'];

const isError = ({ severity }: Problem): boolean => severity === 'error';

export interface DevFolderOptions {
  folder: string;
  dataFolder: string;
  data: DevData;
  limits: Limits;
  project: DevProject;
}

/** Keeps the running project in step with its folder. After a bad save the last good one stays. */
export class DevFolder {
  private readonly saved = new Set<string>();
  private queue = Promise.resolve();

  constructor(private readonly options: DevFolderOptions) {}

  /** Reports each problem, and says whether the folder was loaded. */
  async load(): Promise<boolean> {
    const { folder, dataFolder, data, limits, project } = this.options;
    const saved = [...this.saved];
    const read = await readProject(folder, { environment: 'dev', limits });
    let { problems } = read;
    if (!problems.some(isError)) {
      const variables = {
        ...Object.fromEntries(data.fromEnvFile.map((name) => [name, null])),
        ...read.variables,
      };
      const refused = (await project.load({ sources: read.sources, variables, saved })).filter(
        isError,
      );
      problems = [...problems, ...refused];
    }
    for (const problem of problems) console.error(formatProblem(problem));
    if (problems.some(isError)) return false;

    for (const file of saved) this.saved.delete(file);
    data.fromEnvFile = Object.keys(read.variables);
    await saveDevData(dataFolder, data);
    return true;
  }

  /** Gives the function that stops watching. */
  watch(): () => Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const isSource = (file: string): boolean => {
      const [top = ''] = file.split(sep);
      return resourceFolders.includes(top) || /^(\.env|gangway\.ya?ml)$/.test(top);
    };
    const watcher = watch(
      this.options.folder,
      { recursive: true, ignore: (file) => !isSource(file) },
      (_event, file) => {
        if (!file || !isSource(file)) return;
        this.saved.add(file.replaceAll(sep, '/').replace(/\.(yml|js)$/, '.yaml'));
        clearTimeout(timer);
        timer = setTimeout(() => (this.queue = this.queue.then(() => this.reload())), settleMs);
      },
    );
    watcher.on('error', ({ message }) => console.error(`Cannot watch the folder: ${message}`));
    return () => {
      watcher.close();
      clearTimeout(timer);
      return this.queue;
    };
  }

  private async reload(): Promise<void> {
    const loaded = await this.load().catch(({ message }: Error) => console.error(message));
    console.error(loaded ? 'Reloaded.' : 'Not reloaded: the last good version keeps running.');
  }
}
