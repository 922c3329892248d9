import { unwatchFile, watchFile } from 'node:fs';
import { resolve } from 'node:path';
import { canonicalJson } from '#contracts';
import type { Project } from '#project';
import type { Bridge } from './bridge.ts';
import { codeFilesOf, type Command, launchOf } from './launch.ts';

export function commandsOf(
  folder: string,
  { resources, variables }: Project,
): Map<string, Command> {
  const commands = new Map<string, Command>();
  for (const { kind, name, spec } of resources) {
    if (kind !== 'connector' || !spec.command) continue;
    const { command, args, env, cwd = '.' } = spec;
    commands.set(name, { command, args, env, cwd: resolve(folder, cwd), variables });
  }
  return commands;
}

/** Equal for two commands that start the same process, whatever else is in `.env`. */
function effectOf(command?: Command): string | undefined {
  try {
    return command && canonicalJson(launchOf(command, ''));
  } catch (error) {
    return (error as Error).message;
  }
}

/** Keeps the bridge's processes in step with the folder, and with their own code. */
export class FolderCommands {
  private unwatch: (() => void)[] = [];

  constructor(
    private readonly bridge: Bridge,
    private readonly relist: (slug: string) => Promise<void>,
  ) {}

  /** A load has connectors listed at once, so the bridge waits until it knows which commands hold. */
  follow(commands: Map<string, Command>, load: Promise<boolean>): Promise<boolean> {
    const followed = load.then((loaded) => {
      if (loaded) this.use(commands);
      return loaded;
    });
    this.bridge.ready = followed.catch(() => undefined);
    return followed;
  }

  close(): void {
    for (const stop of this.unwatch.splice(0)) stop();
  }

  private use(commands: Map<string, Command>): void {
    const earlier = this.bridge.commands;
    this.bridge.commands = commands;
    for (const [slug, command] of earlier) {
      if (effectOf(command) !== effectOf(commands.get(slug))) this.restart(slug);
    }
    this.close();
    for (const [slug, command] of commands) {
      // Its code may have changed since the last run.
      if (!earlier.has(slug)) this.list(slug);
      for (const file of codeFilesOf(command)) {
        // Polling outlasts an editor that saves by renaming, and a build that deletes the file first.
        const changed = ({ nlink }: { nlink: number }): unknown => nlink > 0 && this.restart(slug);
        watchFile(file, { interval: 300, persistent: false }, changed);
        this.unwatch.push(() => unwatchFile(file, changed));
      }
    }
  }

  private restart(slug: string): void {
    void this.bridge.stop(slug);
    if (!this.bridge.commands.has(slug)) return;
    console.error(`[${slug}] Changed, so it is restarted.`);
    this.list(slug);
  }

  private list(slug: string): void {
    this.relist(slug).catch(({ message }: Error) => console.error(`[${slug}] ${message}`));
  }
}
