import { parseEnv } from 'node:util';
import type { Problem, Resource, ResourceKind, ResourceSource } from '#contracts';
import {
  digestOf,
  documentFile,
  isDocumentFile,
  resourceKinds,
  variableNamePattern,
} from '#contracts';
import { checkProject } from './check-project.ts';
import { codeFile, folderOf, projectFile, projectName, resourceFile } from './files.ts';
import { defaultProjectLimits, tooManyResources } from './keys/limits.ts';
import type { ParseOptions } from './parse-resource.ts';
import { parseResource, writtenKeys } from './parse-resource.ts';
import type { PolicyTest } from './policy-tests.ts';
import { parsePolicyTests } from './policy-tests.ts';
import { ProjectFolder } from './project-folder.ts';

export interface Project {
  /** Every resource file that could be read, valid or not. */
  sources: ResourceSource[];
  /** The valid ones, without the built-in resources. */
  resources: Resource[];
  /** From `.env`. */
  variables: Record<string, string>;
  /** What `.env` means in a template: `variables` over the defaults in `gangway.yaml`. */
  env: Record<string, string>;
  policyTests: PolicyTest[];
  /** The OpenAPI files that connectors name, by digest. */
  documents: Map<string, Buffer>;
  /** The file on disk for each `resourceFile`, which may end in `.yml`. Unreadable ones too. */
  files: Map<string, string>;
  problems: Problem[];
}

interface ResourceEntry {
  kind: ResourceKind;
  name: string;
  file: string;
}

const yamlExtension = /\.ya?ml$/i;

/**
 * Reads and checks a project folder. Every fault is a problem in the result. `options.variables`
 * stands in for `.env`.
 */
export async function readProject(dir: string, options: ParseOptions): Promise<Project> {
  const limits = options.limits ?? defaultProjectLimits;
  const folder = new ProjectFolder(dir, limits);
  const { problems } = folder;
  let entries = await listResources(folder, dir);
  if (entries.length > limits.resources_per_project) {
    folder.fail(projectFile, tooManyResources(limits));
    entries = [];
  }
  const variables = options.variables ?? (await readVariables(folder));

  const sources: ResourceSource[] = [];
  const resources: Resource[] = [];
  const documents = new Map<string, Buffer>();
  let env = variables;
  for (const { kind, name, file } of entries) {
    const text = await folder.read(file);
    if (text === undefined) continue;
    const source: ResourceSource = { kind, name, source: text };
    if (kind === 'function') source.code = await folder.read(codeFile(name));
    const document = kind === 'connector' && (await readDocument(folder, source, options));
    if (document) documents.set((source.code = await digestOf(document)), document);
    sources.push(source);
    const { resource, problems: found } = parseResource(source, { ...options, variables: env });
    problems.push(...found);
    if (resource) resources.push(resource);
    if (resource?.kind === 'project') env = { ...resource.spec.env, ...variables };
  }
  const policyTests = await readPolicyTests(folder);
  await warnOfMisnamedFolders(folder);

  const files = new Map(entries.map((entry) => [resourceFile(entry), entry.file]));
  const all = [...problems, ...checkProject(resources, { ...options, sources })].map((problem) => ({
    ...problem,
    file: files.get(problem.file) ?? problem.file,
  }));
  return { sources, resources, variables, env, policyTests, documents, files, problems: all };
}

async function readDocument(
  folder: ProjectFolder,
  connector: ResourceSource,
  { environment }: ParseOptions,
): Promise<Buffer | undefined> {
  const file = documentFile(writtenKeys(connector, environment).openapi);
  return file && isDocumentFile(file) ? folder.readDocument(file) : undefined;
}

/** `gangway.yaml` comes first, since the others read its variables. */
async function listResources(folder: ProjectFolder, dir: string): Promise<ResourceEntry[]> {
  const entries = new Map<string, ResourceEntry>();
  for (const kind of resourceKinds) {
    const prefix = kind === 'project' ? '' : `${folderOf(kind)}/`;
    for (const file of await folder.list(prefix, { recursive: kind !== 'project' })) {
      if (!yamlExtension.test(file)) continue;
      const entry = { kind, name: file.slice(prefix.length).replace(yamlExtension, ''), file };
      if (kind === 'project' && entry.name !== projectName) continue;
      const twin = entries.get(resourceFile(entry));
      if (twin) folder.fail(file, `${twin.file} has the same name. Remove one of them.`);
      else entries.set(resourceFile(entry), entry);
    }
    if (kind === 'project' && entries.size === 0) {
      folder.fail(
        projectFile,
        `The file is missing from ${dir}. Name a project folder, or make one with "gangway init".`,
      );
    }
  }
  return [...entries.values()];
}

/** A folder's `.env` alone. */
export async function readEnvFile(dir: string): Promise<Pick<Project, 'variables' | 'problems'>> {
  const folder = new ProjectFolder(dir, defaultProjectLimits);
  return { variables: await readVariables(folder), problems: folder.problems };
}

/** A shell keeps a `#` that has no space before it, and Node's parser does not. */
function isCutShort(line: string, variables: Record<string, string>): boolean {
  const [kept = '', comment] = line.split('#', 2);
  const equals = kept.indexOf('=');
  if (comment === undefined || equals < 0 || kept !== kept.trimEnd()) return false;
  const name = kept.slice(0, equals).trim().split(' ').at(-1)!;
  return variables[name] === kept.slice(equals + 1).trim();
}

async function readVariables(folder: ProjectFolder): Promise<Record<string, string>> {
  const text = (await folder.read('.env')) ?? '';
  const variables = parseEnv(text) as Record<string, string>;
  const cut = text.split('\n').findIndex((line) => isCutShort(line, variables));
  if (cut >= 0) {
    folder.fail(
      '.env',
      `The value on line ${cut + 1} would end at its "#". Put the value in quotes, or a space before a comment.`,
    );
  }
  const valid = Object.entries(variables).filter(([name]) => variableNamePattern.test(name));
  if (valid.length < Object.keys(variables).length) {
    // What was taken for a name may be part of a secret, so it is not shown.
    folder.fail('.env', 'Each line must be NAME=value, with letters, digits and "_" in the name.');
  }
  return Object.fromEntries(valid);
}

async function readPolicyTests(folder: ProjectFolder): Promise<PolicyTest[]> {
  let tests: PolicyTest[] = [];
  for (const file of await folder.list('policy_tests', { recursive: true })) {
    const text = yamlExtension.test(file) ? await folder.read(file) : undefined;
    if (text === undefined) continue;
    const parsed = parsePolicyTests(file, text);
    tests = tests.concat(parsed.tests);
    folder.problems.push(...parsed.problems.slice(0, 100));
  }
  return tests;
}

/** `connector/` for `connectors/` would otherwise pass as a valid project with nothing in it. */
async function warnOfMisnamedFolders(folder: ProjectFolder): Promise<void> {
  for (const kind of resourceKinds.filter((name) => name !== 'project')) {
    const file = (await folder.list(kind, { recursive: false })).find((name) =>
      yamlExtension.test(name),
    );
    const message = `The file is not read. Rename its folder to ${folderOf(kind)}/.`;
    if (file) folder.problems.push({ severity: 'warning', file, message });
  }
}
