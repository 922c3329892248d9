import { existsSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import { type ConnectorSpec, GangwayError } from '#contracts';
import { renderTemplate } from '#policy';

/** A connector's command, as the folder's own files give it. */
export interface Command extends Pick<ConnectorSpec, 'args' | 'env'> {
  command: string;
  cwd: string;
  /** From `.env` alone. The API, and so a pull, can set every other kind of variable. */
  variables: Record<string, string>;
}

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

const scriptExtension = /\.([cm]?[jt]s|py|rb|php|sh|jar)$/;

/** Fills in the templates. Of this process's environment it passes on only `PATH`, `HOME` and the like. */
export function launchOf(
  { command, args = [], env = {}, cwd, variables }: Command,
  userFolder: string,
): Launch {
  const render = (template: string): string =>
    renderTemplate(template, { env: variables, user_folder: userFolder });
  const own = Object.entries(env).map(([name, value]) => [name, render(value)]);
  return {
    command,
    args: args.map(render),
    env: { ...getDefaultEnvironment(), ...Object.fromEntries(own) },
    cwd,
  };
}

export function prepareFolders({ args, env, cwd }: Command, userFolder: string): void {
  if (!existsSync(cwd)) throw new GangwayError('config_error', `its cwd, ${cwd}, does not exist`);
  if (JSON.stringify([args, env]).includes('.user_folder'))
    mkdirSync(userFolder, { recursive: true, mode: 0o700 });
}

/** The files that hold the server's code. Any other that it names may be data, which it writes itself. */
export function codeFilesOf({ command, args = [], cwd }: Command): string[] {
  const scripts = args.filter((arg) => scriptExtension.test(arg));
  return [...(/[/\\]/.test(command) ? [command] : []), ...scripts].map((file) =>
    resolve(cwd, file),
  );
}
