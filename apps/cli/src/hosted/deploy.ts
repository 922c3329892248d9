import { GangwayError, type Problem, resourceKey, type ResourceKind } from '#contracts';
import { formatProblem, type Project, resourceFile } from '#project';
import { readFolder, refuseErrors } from '../folder/load-project.ts';
import { plural, report } from '../io/output.ts';
import { uploadDocuments } from './documents.ts';
import { envFileOf, variablesOf } from './env.ts';
import { errorFields, type Outcome, type ProjectApi, succeeded } from './project-api.ts';
import { pulledFile, readPulledVersions } from './pulled-versions.ts';
import { type HostedOptions, openProject } from './session.ts';

export interface DeployOptions extends HostedOptions {
  dryRun?: boolean;
  force?: boolean;
  strict?: boolean;
  withEnv?: boolean;
}

interface Deployed extends Outcome {
  changes: { kind: ResourceKind; name: string; action: string; diff: string }[];
  warnings: Omit<Problem, 'severity'>[];
}

const mutation = `
  mutation ($project: String!, $resources: [ResourceInput!]!, $variables: [VariableInput!], $dryRun: Boolean!, $force: Boolean!) {
    deploy(project: $project, resources: $resources, variables: $variables, dryRun: $dryRun, force: $force) {
      ${errorFields}
      changes { kind name action diff }
      warnings { file line column message }
    }
  }`;

async function send(
  api: ProjectApi,
  project: Project,
  request: object,
): Promise<{ changes: Deployed['changes']; warnings: Problem[] }> {
  const { deploy: result } = await api.request<{ deploy: Deployed }>(mutation, request);
  const conflict = result.errors.some(
    ({ code, message }) => code === 'conflict' && message.includes('\n'),
  );
  succeeded(
    result,
    conflict
      ? `Run "gangway pull" to keep those edits, and commit ${pulledFile} with them. Or run "gangway deploy --force" to undo them.`
      : '',
  );

  // The server repeats what the folder's own check found.
  const all = [
    ...project.problems,
    ...result.warnings.map((warning): Problem => ({
      ...warning,
      severity: 'warning',
      file: project.files.get(warning.file) ?? warning.file,
    })),
  ];
  const warnings = [...Map.groupBy(all, ({ file, message }) => file + message).values()].map(
    ([first]) => first!,
  );
  return { changes: result.changes, warnings };
}

function refuseWarnings({ warnings }: { warnings: Problem[] }): void {
  if (warnings.length === 0) return;
  const lines = [
    'Nothing was changed: with --strict, a warning stops the deploy.',
    ...warnings.map(formatProblem),
  ];
  throw new GangwayError('invalid_request', lines.join('\n'));
}

export async function deploy(dir: string, options: DeployOptions): Promise<void> {
  const { dryRun = false, force = false } = options;
  const api = openProject(options);
  const variables = options.withEnv ? await envFileOf(dir) : [];
  // Templates will read the server's variables, so those are the ones to warn about.
  const names = [...(await variablesOf(api)), ...variables].map(({ name }) => [name, '']);
  const project = await readFolder(dir, 'prod', Object.fromEntries(names));
  refuseErrors(project.problems);

  const pulled = readPulledVersions(dir, api);
  const resources = project.sources.map((source) => ({
    ...source,
    baseVersion: pulled[resourceKey(source)],
  }));
  const request = { resources, variables, force };
  if (options.strict) refuseWarnings(await send(api, project, { ...request, dryRun: true }));
  if (!dryRun) await uploadDocuments(api, project);
  const { changes, warnings } = await send(api, project, { ...request, dryRun });
  const set = variables.map(({ name }) => name);
  const counted =
    plural(changes.length, 'change') +
    (set.length > 0 ? ` and ${plural(set.length, 'variable')}` : '');
  report(options, { dryRun, changes, variables: set, warnings }, [
    ...changes.map((change) => `${change.action} ${resourceFile(change)}\n${change.diff}`),
    ...warnings.map(formatProblem),
    dryRun
      ? `Dry run: ${counted} would go to ${api.label}.`
      : `Deployed ${counted} to ${api.label}.`,
  ]);
}
