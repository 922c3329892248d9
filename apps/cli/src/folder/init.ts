import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { GangwayError } from '#contracts';
import { jsonSchemas } from '#project';
import { ignoreInGit } from '../io/ignore-in-git.ts';
import { writeText } from '../io/write-text.ts';
import { starterEnv, starterFiles } from './starter.ts';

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
  await ignoreInGit(dir);

  console.log(`Wrote a project to ${dir}. Next:
  1. Put your ANTHROPIC_API_KEY in ${join(dir, '.env')}, or choose another model in models/default.yaml.
  2. Add an MCP server: see connectors/linear.yaml.example, or run gangway import.
  3. Run: gangway dev${dir === '.' ? '' : /\s/.test(dir) ? ` "${dir}"` : ` ${dir}`}`);
}
