import { formatProblem } from '#project';
import { plural, printable, report } from '../io/output.ts';
import { type FolderOptions, readFolder } from './load-project.ts';

export async function validate(dir: string, options: FolderOptions): Promise<void> {
  const { problems, sources } = await readFolder(dir, options.environment);
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  if (!options.json)
    for (const problem of problems) console.error(printable(formatProblem(problem)));
  report(options, { valid: errors === 0, resources: sources.length, problems }, [
    `${plural(sources.length, 'resource')}, ${plural(errors, 'error')}, ${plural(problems.length - errors, 'warning')}.`,
  ]);
  if (errors > 0) process.exitCode = 1;
}
