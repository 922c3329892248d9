import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const repository = 'https://github.com/github/github-mcp-server';
const commit = '64a49f34d076b6f5917dae1424521d43c7bcae84';
/** Enough history for a page of issues, whose text is that of its commits. */
const depth = 60;

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'gangway');
const folder = join(cache, `github-mcp-server-${commit}`);

function git(cwd: string, ...args: string[]): string {
  return execFileSync('git', args, { cwd, encoding: 'utf8' });
}

/** The source of GitHub's MCP server, which is fetched the first time. */
export function githubSource(): string {
  if (existsSync(folder)) return folder;
  const partial = `${folder}.partial`;
  rmSync(partial, { recursive: true, force: true });
  mkdirSync(partial, { recursive: true });
  git(partial, 'init', '--quiet');
  git(partial, 'fetch', '--quiet', `--depth=${depth}`, repository, commit);
  git(partial, 'checkout', '--quiet', commit);
  renameSync(partial, folder);
  return folder;
}

export function githubFile(path: string): string {
  return readFileSync(join(githubSource(), path), 'utf8');
}

export function githubGit(...args: string[]): string {
  return git(githubSource(), ...args);
}

interface Snapshot {
  name: string;
  _meta?: { ui?: { visibility?: string[] } };
}

/** The tools for models, of every tool set, from the snapshots that the server's own tests hold it to. */
export function githubTools(): Snapshot[] {
  const snapshots = 'pkg/github/__toolsnaps__';
  const tools = readdirSync(join(githubSource(), snapshots))
    .sort()
    .map((file): Snapshot => JSON.parse(githubFile(`${snapshots}/${file}`)))
    .filter(({ _meta }) => _meta?.ui?.visibility?.includes('model') ?? true);
  // A feature flag can give a tool a second snapshot, which sorts after the plain one.
  return [...Map.groupBy(tools, ({ name }) => name).values()].map(([plain]) => plain!);
}
