import { existsSync } from 'node:fs';
import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Secrets, and the database and keys of `gangway dev`. */
const ignored = ['.env', '.gangway/'];

export async function ignoreInGit(dir: string): Promise<void> {
  const file = join(dir, '.gitignore');
  const text = existsSync(file) ? await readFile(file, 'utf8') : '';
  const lines = text.split(/\r?\n/);
  const missing = ignored.filter((entry) => !lines.includes(entry));
  if (missing.length > 0)
    await appendFile(file, `${lines.at(-1) ? '\n' : ''}${missing.join('\n')}\n`);
}
