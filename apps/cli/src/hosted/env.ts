import { GangwayError, variableNamePattern } from '#contracts';
import { readEnvFile } from '#project';
import { refuseErrors } from '../folder/load-project.ts';
import { report } from '../io/output.ts';
import { errorFields, type Outcome, type ProjectApi, succeeded } from './project-api.ts';
import { readSecret } from './read-secret.ts';
import { type HostedOptions, openProject } from './session.ts';

export interface VariableInput {
  name: string;
  value: string | null;
}

export function variablesOf(api: ProjectApi): Promise<{ name: string; updatedAt: string }[]> {
  return api.all('variables', 'name updatedAt');
}

/** A line left blank in `.env` is a placeholder, and must not wipe a value on the server. */
export async function envFileOf(dir: string): Promise<VariableInput[]> {
  const { variables, problems } = await readEnvFile(dir);
  refuseErrors(problems);
  return Object.entries(variables).flatMap(([name, value]) => (value ? { name, value } : []));
}

async function write(
  api: ProjectApi,
  variables: VariableInput[],
  options: HostedOptions,
): Promise<void> {
  const { setVariables } = await api.request<{ setVariables: Outcome }>(
    `mutation ($project: String!, $variables: [VariableInput!]!) {
      setVariables(project: $project, variables: $variables) { ${errorFields} }
    }`,
    { variables },
  );
  succeeded(setVariables);
  const names = variables.map(({ name }) => name);
  const verb = variables[0]?.value === null ? 'Removed' : 'Set';
  report(options, { [verb.toLowerCase()]: names }, [
    `${verb} ${names.join(', ')} in ${api.label}.`,
  ]);
}

export async function listVariables(options: HostedOptions): Promise<void> {
  const variables = await variablesOf(openProject(options));
  const lines = variables.map(({ name, updatedAt }) => `${name}\t${updatedAt}`);
  report(
    options,
    { variables },
    lines.length > 0 ? lines : ['No variables. Add one with "gangway env set NAME".'],
  );
}

export async function setVariable(
  name: string,
  value: string | undefined,
  options: HostedOptions,
): Promise<void> {
  // Not quoted back: `NAME=value` in one word holds the secret.
  if (!variableNamePattern.test(name)) {
    throw new GangwayError(
      'invalid_request',
      'A name holds letters, digits and "_". Write: gangway env set NAME [VALUE]',
    );
  }
  const api = openProject(options);
  await write(api, [{ name, value: value ?? (await readSecret(`The value of ${name}`)) }], options);
}

export async function unsetVariables(names: string[], options: HostedOptions): Promise<void> {
  const api = openProject(options);
  const known = new Set((await variablesOf(api)).map(({ name }) => name));
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined) {
    throw new GangwayError(
      'not_found',
      `${api.label} has no variable ${unknown}. See "gangway env list".`,
    );
  }
  await write(
    api,
    names.map((name) => ({ name, value: null })),
    options,
  );
}

export async function pushVariables(dir: string, options: HostedOptions): Promise<void> {
  const variables = await envFileOf(dir);
  if (variables.length === 0) {
    throw new GangwayError(
      'not_found',
      `${dir} has no .env with values. Add lines of NAME=value to it.`,
    );
  }
  await write(openProject(options), variables, options);
}
