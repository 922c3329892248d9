import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { GangwayError } from '#contracts';

const folder = join(
  dirname(createRequire(import.meta.url).resolve('gangway/package.json')),
  'docs',
);

/** The manual of the very version that is installed. */
export async function showDocs(page?: string): Promise<void> {
  const names = (await readdir(folder)).flatMap((file) => /^(.+)\.md$/.exec(file)?.[1] ?? []);
  const read = (name: string): Promise<string> => readFile(join(folder, `${name}.md`), 'utf8');
  if (page === undefined) {
    for (const name of names) console.log(name.padEnd(16) + /^# (.*)/.exec(await read(name))?.[1]);
    return console.log(`\nRead one with "gangway docs NAME". The files are in ${folder}.`);
  }
  const name = page.replace(/\.md$/, '');
  if (names.includes(name)) return console.log(await read(name));
  throw new GangwayError(
    'not_found',
    `There is no page "${page}". Use one of: ${names.join(', ')}.`,
  );
}
