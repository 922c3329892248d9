import { type FSWatcher, readdirSync, statSync, watch } from 'node:fs';
import { join, normalize, relative, sep } from 'node:path';
import { resourceKinds } from '#contracts';
import { folderOf } from '#project';

const folders = resourceKinds.filter((kind) => kind !== 'project').map(folderOf);
const sourceRoots = new RegExp(
  String.raw`^(\.env|gangway\.ya?ml|(${folders.join('|')})([/\\].*)?)$`,
);

/** Ends a loop of linked folders. */
const maxDepth = 10;

/**
 * Reports changes to a project's files. It watches each folder, because Node's recursive watch on
 * Linux follows a file's inode and goes deaf once an editor has saved by renaming.
 */
export class SourceWatcher {
  private watchers: FSWatcher[] = [];
  private others: string[] = [];
  private closed = false;

  constructor(
    private readonly root: string,
    private readonly onChange: (file: string) => void,
  ) {}

  /** Watches what is there now. Call it before each reading, to take in new folders. */
  renew(otherFiles: string[]): void {
    if (this.closed) return;
    this.others = otherFiles.map(normalize);
    const earlier = this.watchers;
    this.watchers = [];
    this.add(this.root);
    for (const watcher of earlier) watcher.close();
  }

  close(): void {
    this.closed = true;
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }

  private isSource(file: string): boolean {
    return (
      sourceRoots.test(file) || this.others.some((other) => (other + sep).startsWith(file + sep))
    );
  }

  private add(path: string, depth = 0): void {
    try {
      const linked = depth > 0 && !statSync(path).isDirectory();
      const watcher = watch(path, (_event, name) => {
        const file = relative(this.root, linked ? path : join(path, name ?? ''));
        if (this.isSource(file)) this.onChange(file);
      });
      this.watchers.push(watcher.on('error', complain));
      if (linked || depth === maxDepth) return;
      for (const entry of readdirSync(path, { withFileTypes: true })) {
        const inner = join(path, entry.name);
        if (!entry.isFile() && this.isSource(relative(this.root, inner)))
          this.add(inner, depth + 1);
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') complain(error as Error);
    }
  }
}

function complain({ message }: Error): void {
  console.error(`Cannot watch the folder: ${message}`);
}
