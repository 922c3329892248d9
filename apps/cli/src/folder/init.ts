import { existsSync } from 'node:fs';
import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { GangwayError } from '#contracts';
import { jsonSchemas } from '#project';
import { writeText } from '../io/write-text.ts';
import { starterEnv, starterFiles } from './starter.ts';

/** Secrets, and the database and keys of `gangway dev`. */
const ignored = ['.env', '.gangway/'];

export async function init(dir: string): Promise<void> {
  const taken = [...Object.keys(starterFiles), 'gangway.yml'].find((file) =>
    existsSync(join(dir, file)),
  );
  if (taken) {
    throw new GangwayError(
      'conflict',
      `${join(dir, taken)} exists, so nothing was written. Name another folder.`,
    );
  }
  for (const [file, text] of Object.entries(starterFiles)) await writeText(join(dir, file), text);
  for (const [file, schema] of Object.entries(jsonSchemas())) {
    await writeText(join(dir, '.schemas', file), `${JSON.stringify(schema, null, 2)}\n`);
  }
  if (!existsSync(join(dir, '.env')))
    await writeFile(join(dir, '.env'), starterEnv, { mode: 0o600 });
  await ignoreInGit(join(dir, '.gitignore'));

  console.log(`Wrote a project to ${dir}. Next:
  1. Put your ANTHROPIC_API_KEY in ${join(dir, '.env')}, or choose another model in models/default.yaml.
  2. Add an MCP server: see connectors/linear.yaml.example.
  3. Run: gangway dev${dir === '.' ? '' : /\s/.test(dir) ? ` "${dir}"` : ` ${dir}`}`);
}

async function ignoreInGit(file: string): Promise<void> {
  const text = existsSync(file) ? await readFile(file, 'utf8') : '';
  const lines = text.split(/\r?\n/);
  const missing = ignored.filter((entry) => !lines.includes(entry));
  if (missing.length > 0)
    await appendFile(file, `${lines.at(-1) ? '\n' : ''}${missing.join('\n')}\n`);
}
