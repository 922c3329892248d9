import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { GangwayError } from '#contracts';
import type { JsonOption } from '../io/output.ts';
import { readVariable } from '../io/read-variable.ts';
import { writeText } from '../io/write-text.ts';
import { ProjectApi } from './project-api.ts';

export interface HostedOptions extends JsonOption {
  url?: string;
  project?: string;
}

/** Tokens are kept by origin, so that none is ever sent to another server. */
export interface Logins {
  last?: string;
  byOrigin: Record<string, { token: string; project: string }>;
}

export function loginsFile(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'gangway', 'logins.json');
}

/** Reads a JSON file that this program wrote. */
export function readState<State>(file: string, initial: State): State {
  try {
    return existsSync(file)
      ? { ...initial, ...(JSON.parse(new TextDecoder().decode(readFileSync(file))) as State) }
      : initial;
  } catch (cause) {
    throw new GangwayError('config_error', `${file} cannot be read. Delete it and try again.`, {
      cause,
    });
  }
}

export function readLogins(): Logins {
  return readState<Logins>(loginsFile(), { byOrigin: {} });
}

export function saveLogins(logins: Logins): Promise<void> {
  return writeText(loginsFile(), `${JSON.stringify(logins, null, 2)}\n`, 0o600);
}

export function originOf(options: HostedOptions, logins: Logins): string {
  const written = options.url ?? logins.last;
  if (!written) {
    throw new GangwayError(
      'unauthenticated',
      'No control plane is known. Run: gangway login --url URL',
    );
  }
  const url = URL.parse(written);
  const onThisMachine = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url?.hostname ?? '');
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && onThisMachine)) return url.origin;
  throw new GangwayError(
    'invalid_request',
    "The control plane's URL must start with https://, since a token is sent to it.",
  );
}

/** The server that options, `GANGWAY_TOKEN` and the saved login point at, in that order. */
function reach(options: HostedOptions): { origin: string; token: string; project?: string } {
  const logins = readLogins();
  const origin = originOf(options, logins);
  const saved = logins.byOrigin[origin];
  const token = readVariable('GANGWAY_TOKEN') ?? saved?.token;
  if (!token) {
    throw new GangwayError(
      'unauthenticated',
      `Run "gangway login --url ${origin}", or set GANGWAY_TOKEN.`,
    );
  }
  return { origin, token, project: options.project ?? saved?.project };
}

/** For what concerns no one project. */
export function openOrganisation(options: HostedOptions): ProjectApi {
  const { origin, token } = reach(options);
  return new ProjectApi(origin, '', token);
}

export function openProject(options: HostedOptions): ProjectApi {
  const { origin, token, project } = reach(options);
  if (!project) {
    throw new GangwayError(
      'invalid_request',
      'Name the project, with --project or GANGWAY_PROJECT.',
    );
  }
  return new ProjectApi(origin, project, token);
}
