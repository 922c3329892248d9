import { readdir, readFile, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { maxDocumentBytes, type Problem, tooLargeDocument } from '#contracts';
import type { ProjectLimits } from './keys/limits.ts';
import { tooLargeFile } from './keys/limits.ts';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** A project's files on disk. What cannot be read becomes a problem, never an exception. */
export class ProjectFolder {
  readonly problems: Problem[] = [];
  private readonly dir: string;
  private readonly limits: ProjectLimits;

  constructor(dir: string, limits: ProjectLimits) {
    this.dir = dir;
    this.limits = limits;
  }

  /** The files under a folder, with `/` between names. Hidden ones are editors' and Finder's. */
  async list(folder: string, { recursive }: { recursive: boolean }): Promise<string[]> {
    try {
      const entries = await readdir(join(this.dir, folder), { recursive, withFileTypes: true });
      return entries
        .filter((entry) => !entry.isDirectory())
        .map((entry) => relative(this.dir, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
        .filter((file) => !/(^|\/)(\.|node_modules\/)/.test(file))
        .sort();
    } catch (error) {
      return this.unreadable(folder, error) ?? [];
    }
  }

  /** A file's text with `\n` line ends, so that a deploy from Windows changes nothing. */
  async read(file: string): Promise<string | undefined> {
    const path = join(this.dir, file);
    try {
      const stats = await stat(path);
      if (stats.isDirectory()) return undefined;
      if (stats.size > this.limits.resource_file_bytes)
        return this.fail(file, tooLargeFile(this.limits));
      return utf8.decode(await readFile(path)).replace(/\r\n?/g, '\n');
    } catch (error) {
      return this.unreadable(file, error);
    }
  }

  /** An OpenAPI document, as it is. */
  async readDocument(file: string): Promise<Buffer | undefined> {
    const path = join(this.dir, file);
    try {
      if ((await stat(path)).size > maxDocumentBytes) return this.fail(file, tooLargeDocument);
      return await readFile(path);
    } catch (error) {
      return this.unreadable(file, error);
    }
  }

  fail(file: string, message: string): undefined {
    this.problems.push({ severity: 'error', file, message });
  }

  private unreadable(file: string, error: unknown): undefined {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    return code === 'ERR_ENCODING_INVALID_ENCODED_DATA'
      ? this.fail(file, 'The file is not UTF-8 text. Save it as UTF-8.')
      : this.fail(file, `It cannot be read (${code}). Check its permissions.`);
  }
}
