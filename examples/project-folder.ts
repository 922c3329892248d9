import { cpSync, existsSync, readFileSync, rmSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const quickstart = join(import.meta.dirname, 'quickstart');

export interface Overrides {
  variables: Record<string, string>;
  /** A file that takes the place of `models/default.yaml`. */
  modelFile?: string;
}

/**
 * The folder for `gangway dev`: the quickstart itself or, if this run has other ports or a real
 * model, a copy in `dataDir` that follows it. So nothing is ever written to the quickstart.
 */
export function projectFolder(dataDir: string, { variables, modelFile }: Overrides): string {
  const lines = Object.entries(variables).map(([name, value]) => `\n${name}=${value}`);
  if (lines.length === 0) return quickstart;
  const copy = join(dataDir, 'quickstart');
  const remove = (path: string) => rmSync(join(copy, path), { recursive: true, force: true });
  const ownEnv = join(quickstart, '.env');
  const model = 'models/default.yaml';
  const replaced = [ownEnv, join(quickstart, model)];

  function refresh(): void {
    cpSync(quickstart, copy, { recursive: true, filter: (path) => !replaced.includes(path) });
    cpSync(modelFile ?? join(quickstart, model), join(copy, model));
    const env = existsSync(ownEnv) ? readFileSync(ownEnv, 'utf8') : '';
    writeFileSync(join(copy, '.env'), env + lines.join(''), { mode: 0o600 });
  }

  remove('.');
  refresh();
  watch(quickstart, { recursive: true }, (_event, path) => {
    try {
      if (path && !existsSync(join(quickstart, path))) remove(path);
      refresh();
    } catch (error) {
      // An editor's temporary file went away during the copy, which raises another event.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    }
  });
  // The copy may hold an API key.
  process.on('exit', () => remove('.'));
  return copy;
}
