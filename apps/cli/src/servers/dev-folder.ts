import { sep } from 'node:path';
import { documentFile, type Problem } from '#contracts';
import type { DevProject } from '#control-plane';
import {
  builtInResources,
  formatProblem,
  type Project,
  readProject,
  resourceFile,
  writtenKeys,
} from '#project';
import type { Limits } from '#server/settings';
import { commandsOf, type FolderCommands } from '../stdio/folder-commands.ts';
import { documentProblems } from '../io/document-problems.ts';
import { type DevData, saveDevData } from './dev-data.ts';
import { SourceWatcher } from './source-watcher.ts';

/** Editors save in several steps. */
const settleMs = 80;

const isError = ({ severity }: Problem): boolean => severity === 'error';
const sourceFileOf = (file: string): string =>
  file.replaceAll(sep, '/').replace(/\.(yml|js)$/, '.yaml');

export interface DevFolderOptions {
  folder: string;
  dataFolder: string;
  data: DevData;
  limits: Limits;
  project: DevProject;
  commands: FolderCommands;
}

/**
 * Keeps the running project in step with its folder. After a bad save the last good one stays. A bad
 * file that has no good version is left out, and the others run.
 */
export class DevFolder {
  private readonly saved = new Set<string>();
  private documentFiles: string[] = [];
  private watcher?: SourceWatcher;
  private queue = Promise.resolve();

  constructor(private readonly options: DevFolderOptions) {}

  /** Reports each problem, and says whether the folder was loaded. */
  async load(): Promise<boolean> {
    const { folder, limits, commands } = this.options;
    const saved = [...this.saved];
    const read = await readProject(folder, { environment: 'dev', limits });
    read.problems.push(...(await documentProblems(read, limits, { atConnector: true })));
    this.documentFiles = read.sources.flatMap((source) =>
      source.kind === 'connector' ? (documentFile(writtenKeys(source, 'dev').openapi) ?? []) : [],
    );
    this.watcher?.renew(this.documentFiles);
    return commands.follow(commandsOf(folder, read), this.deploy(read, saved));
  }

  private async deploy(read: Project, saved: string[]): Promise<boolean> {
    const { dataFolder, data, project } = this.options;
    const variables = {
      ...Object.fromEntries(data.fromEnvFile.map((name) => [name, null])),
      ...read.variables,
    };
    let { sources, problems } = read;
    for (const problem of problems) console.error(formatProblem(problem));
    // Leaving a file out can break another that names it, so this goes on until none is refused.
    do {
      const bad = new Set(problems.filter(isError).map(({ file }) => sourceFileOf(file)));
      if (![...bad].every((file) => this.mayLeaveOut(file))) return false;
      for (const file of bad) console.error(`${file} is left out until it is mended.`);
      const count = sources.length;
      sources = sources.filter((source) => !bad.has(resourceFile(source)));
      if (problems !== read.problems && sources.length === count) return false;
      problems = (
        await project.load({ sources, documents: read.documents, variables, saved })
      ).filter(isError);
      for (const problem of problems) console.error(formatProblem(problem));
    } while (problems.length > 0);

    data.loadedFiles = sources.map(resourceFile);
    for (const file of saved) this.saved.delete(file);
    data.fromEnvFile = Object.keys(read.variables);
    await saveDevData(dataFolder, data);
    return true;
  }

  /** Gives the function that stops watching. */
  watch(): () => Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const watcher = new SourceWatcher(this.options.folder, (file) => {
      this.saved.add(sourceFileOf(file));
      clearTimeout(timer);
      timer = setTimeout(() => {
        watcher.renew(this.documentFiles);
        this.queue = this.queue.then(() => this.reload());
      }, settleMs);
    });
    this.watcher = watcher;
    watcher.renew(this.documentFiles);
    return () => {
      watcher.close();
      clearTimeout(timer);
      return this.queue;
    };
  }

  /**
   * Leaving out a file that is running would delete its resource, grants and all. Leaving out one
   * that replaces a built-in resource would run that resource without the file's rules.
   */
  private mayLeaveOut(file: string): boolean {
    return (
      file.endsWith('.yaml') &&
      !this.options.data.loadedFiles.includes(file) &&
      !builtInResources([]).map(resourceFile).includes(file)
    );
  }

  private async reload(): Promise<void> {
    const loaded = await this.load().catch(({ message }: Error) => console.error(message));
    console.error(loaded ? 'Reloaded.' : 'Not reloaded: the last good version keeps running.');
  }
}
