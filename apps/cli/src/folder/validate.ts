import { formatProblem } from '#project';
import { plural, printable, report } from '../io/output.ts';
import { type FolderOptions, readFolder } from './load-project.ts';

export async function validate(
  dir: string,
  options: FolderOptions & { strict?: boolean },
): Promise<void> {
  const { problems, sources } = await readFolder(dir, options.environment);
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const valid = (options.strict ? problems.length : errors) === 0;
  if (!options.json)
    for (const problem of problems) console.error(printable(formatProblem(problem)));
  report(options, { valid, resources: sources.length, problems }, [
    `${plural(sources.length, 'resource')}, ${plural(errors, 'error')}, ${plural(problems.length - errors, 'warning')}.`,
  ]);
  if (!valid) process.exitCode = 1;
}
