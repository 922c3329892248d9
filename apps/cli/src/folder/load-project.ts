import type { Problem, Resource, ResourceKind, UserAttributes } from '#contracts';
import { GangwayError, userAttributes } from '#contracts';
import type { Environment, Project } from '#project';
import { builtInResources, formatProblem, readProject } from '#project';
import type { JsonOption } from '../io/output.ts';
import { readSettings } from '../servers/read-settings.ts';
import { documentProblems } from '../io/document-problems.ts';

export interface FolderOptions extends JsonOption {
  environment: Environment;
}

/** Reads a folder under the limits that `gangway dev` would apply. */
export async function readFolder(
  dir: string,
  environment: Environment,
  variables?: Record<string, string>,
): Promise<Project> {
  const { limits } = readSettings();
  const project = await readProject(dir, { environment, variables, limits });
  project.problems.push(...(await documentProblems(project, limits)));
  return project;
}

export function refuseErrors(problems: Problem[]): void {
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return;
  const list = errors.map(formatProblem).join('\n');
  throw new GangwayError('invalid_request', `Mend these files first:\n${list}`);
}

/** A folder without errors, with the built-in resources added. */
export async function loadProject(dir: string, environment: Environment): Promise<Project> {
  const project = await readFolder(dir, environment);
  refuseErrors(project.problems);
  return { ...project, resources: builtInResources(project.resources) };
}

function notFound(what: string, known: string[], remedy: string): GangwayError {
  const others = known.length > 0 ? `use one of: ${known.slice(0, 20).join(', ')}` : undefined;
  return new GangwayError(
    'not_found',
    `There is no ${what}. ${[remedy, others].filter(Boolean).join(', or ')}.`,
  );
}

export function findResource<K extends ResourceKind>(
  project: Project,
  kind: K,
  name: string,
): Resource<K> {
  const all = project.resources.filter((resource) => resource.kind === kind) as Resource<K>[];
  const found = all.find((resource) => resource.name === name);
  if (found) return found;
  throw notFound(
    `${kind} "${name}"`,
    all.map((resource) => resource.name),
    'Add its file',
  );
}

export function findMockUser(project: Project, email: string): UserAttributes {
  const { mockUsers } = findResource(project, 'project', 'gangway').spec;
  const id = email.toLowerCase();
  const found = mockUsers.find((user) => user.email.toLowerCase() === id);
  if (found) return userAttributes({ id, embed: false }, found);
  throw notFound(
    `mock user ${email}`,
    mockUsers.map((user) => user.email),
    'Add them to mock_users in gangway.yaml',
  );
}
