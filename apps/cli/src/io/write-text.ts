import { mkdir, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** Writes a file whole or not at all, making its folder. */
export async function writeText(file: string, text: string, mode?: number): Promise<void> {
  const draft = join(dirname(file), `.${basename(file)}.${process.pid}`);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(draft, text, { mode });
  await rename(draft, file);
}
