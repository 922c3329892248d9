import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { bearer, readReply, sendJson, succeeded } from './http.ts';
import type { Files } from './project.ts';
import { cleanEnv, gangwayBin } from './server-process.ts';
import { TestUser } from './user.ts';

interface CommandOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** The program and its first arguments, for another copy of `gangway` than this checkout's. */
  program?: string[];
}

/** Writes files into a folder, which is a new temporary one unless given. */
export async function writeFolder(files: Files, folder?: string): Promise<string> {
  folder ??= await mkdtemp(join(tmpdir(), 'gangway-project-'));
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

/** Runs a `gangway` command to its end. */
export function runGangway(
  args: string[],
  { cwd, env, program = [process.execPath, gangwayBin] }: CommandOptions = {},
) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    execFile(
      program[0],
      [...program.slice(1), ...args],
      { cwd, env: { ...cleanEnv(), ...env } },
      (error, stdout, stderr) => resolve({ code: error ? Number(error.code) : 0, stdout, stderr }),
    );
  });
}

/** A running `gangway dev`. */
export class DevServer {
  facts!: Record<
    'controlPlane' | 'runtime' | 'org' | 'project' | 'serviceToken' | 'adminToken' | 'signInUrl',
    string
  >;
  stderr = '';
  readonly child: ChildProcess;

  constructor(
    folder: string,
    { cwd, env, program = [process.execPath, gangwayBin] }: CommandOptions = {},
  ) {
    this.child = spawn(program[0], [...program.slice(1), 'dev', folder, '--port', '0', '--json'], {
      cwd,
      env: { ...cleanEnv(), ...env },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    this.child.stderr!.on('data', (text) => (this.stderr += text));
  }

  async ready(): Promise<this> {
    for await (const line of createInterface(this.child.stdout!)) {
      this.facts = JSON.parse(line);
      return this;
    }
    throw new Error(`gangway dev did not start:\n${this.stderr}`);
  }

  async user(id: string, attributes: object = {}): Promise<TestUser> {
    const { controlPlane, org, project, serviceToken } = this.facts;
    const request = { external_user_id: id, attributes, scopes: ['chat', 'invoke'] };
    const url = `${controlPlane}/v1/orgs/${org}/projects/${project}/tokens`;
    return new TestUser(
      succeeded(await readReply(sendJson('POST', url, request, { headers: bearer(serviceToken) }))),
    );
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    const { child } = this;
    if (child.exitCode === null && child.signalCode === null && child.kill(signal))
      await once(child, 'exit');
    return child.exitCode;
  }
}
