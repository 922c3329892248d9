import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { GangwayError, resourceKey, type ResourceKind, type ResourceSource } from '#contracts';
import { codeFile, liftSecrets, type Project, resourceFile, writtenCommand } from '#project';
import { readFolder } from '../folder/load-project.ts';
import { plural, report } from '../io/output.ts';
import { writeText } from '../io/write-text.ts';
import { pullDocument } from './documents.ts';
import type { ProjectApi } from './project-api.ts';
import { pulledFile, readPulledVersions, savePulledVersions } from './pulled-versions.ts';
import { type HostedOptions, openProject } from './session.ts';

export interface PullOptions extends HostedOptions {
  force?: boolean;
}

interface Texts {
  /** Null for a built-in resource, and in the revision that deleted one. */
  source: string | null;
  code?: string | null;
}

interface Hosted extends Texts {
  kind: ResourceKind;
  name: string;
  version: number;
  /** A connector's. */
  openapi?: string | null;
  digest?: string | null;
}

type Action = 'create' | 'update' | 'delete' | 'keep' | 'conflict' | 'command';

const normal = (text?: string | null) => text?.replace(/\r\n?/g, '\n') ?? '';

function sameTexts(a: Texts, b: Texts): boolean {
  return normal(a.source) === normal(b.source) && normal(a.code) === normal(b.code);
}

/** Whether the server has held this very text, so that overwriting it loses nothing. */
async function wasDeployed(api: ProjectApi, local: ResourceSource): Promise<boolean> {
  const { revisions } = await api.request<{ revisions: { nodes: Texts[] } }>(
    `query ($project: String!, $kind: ResourceKind!, $name: String!) {
      revisions(project: $project, kind: $kind, name: $name) { nodes { source code } }
    }`,
    { kind: local.kind, name: local.name },
  );
  return revisions.nodes.some(
    (revision) =>
      revision.source !== null &&
      sameTexts(revision, local.kind === 'connector' ? { ...local, code: revision.code } : local),
  );
}

/** A running `gangway dev` would start it at once, so a server alone must not choose it. */
function bringsCommand({ kind, name, source }: Hosted, local?: ResourceSource): boolean {
  const command = writtenCommand({ kind, name, source: source! });
  return !!command && command !== (local && writtenCommand(liftSecrets(local).source));
}

async function store(dir: string, project: Project, resource: Hosted): Promise<void> {
  if (!/^[\w-]+(\/[\w-]+)*$/.test(`${resource.kind}/${resource.name}`)) {
    throw new GangwayError(
      'invalid_request',
      `The server sent a name that cannot be a file's: ${resource.name}`,
    );
  }
  const file = resourceFile(resource);
  const texts = [[project.files.get(file) ?? file, resource.source]];
  if (resource.kind === 'function') texts.push([codeFile(resource.name), resource.code ?? null]);
  for (const [path, text] of texts) {
    await (text == null
      ? rm(join(dir, path!), { force: true })
      : writeText(join(dir, path!), text));
  }
}

/** Brings a folder up to date. Local text that the server has never held is lost only with `--force`. */
export async function pull(dir: string, options: PullOptions): Promise<void> {
  const api = openProject(options);
  const [all, project] = await Promise.all([
    api.all<Hosted>(
      'resources',
      'kind name version source code ... on Connector { openapi digest: openapiDigest }',
    ),
    readFolder(dir, 'prod', {}),
  ]);
  const locals = new Map(project.sources.map((source) => [resourceKey(source), source]));
  const versions = readPulledVersions(dir, api);
  const files: { file: string; action: Action }[] = [];
  const note = (resource: Hosted | ResourceSource, action: Action) =>
    files.push({ file: resourceFile(resource), action });

  for (const hosted of all) {
    const key = resourceKey(hosted);
    const local = locals.get(key);
    const exists = project.files.has(resourceFile(hosted));
    // A folder needs gangway.yaml even where the server has none.
    if (hosted.kind === 'project' && !exists) hosted.source ??= 'type: project\n';
    if (hosted.source === null) continue;
    locals.delete(key);
    // A connector's document is a file of its own, with a conflict of its own.
    if (local?.kind === 'connector') delete local.code;
    if (!local || !sameTexts(liftSecrets(local).source, hosted)) {
      if (exists && !options.force && !(local && (await wasDeployed(api, local)))) {
        note(hosted, versions[key] === hosted.version ? 'keep' : 'conflict');
        continue;
      }
      if (!options.force && bringsCommand(hosted, local)) {
        note(hosted, 'command');
        continue;
      }
      await store(dir, project, hosted);
      note(hosted, exists ? 'update' : 'create');
    }
    const { openapi, digest } = hosted;
    const document = digest && (await pullDocument(api, dir, { ...options, openapi, digest }));
    if (document && document.action === 'conflict' && versions[key] === hosted.version) continue;
    if (document) files.push(document);
    if (!document || document.action !== 'conflict') versions[key] = hosted.version;
  }
  for (const local of locals.values()) {
    if (local.kind === 'project' || !(await wasDeployed(api, local))) continue;
    await store(dir, project, { ...local, source: null, code: null, version: 0 });
    note(local, 'delete');
  }
  await savePulledVersions(dir, api, versions);

  const conflicts = files.filter(({ action }) => action === 'conflict').length;
  const changed = files.filter(({ action }) =>
    ['create', 'update', 'delete'].includes(action),
  ).length;
  const lines = files.map(({ file, action }) => `${action} ${file}`);
  lines.push(`Pulled ${plural(changed, 'change')} from ${api.label}.`);
  if (changed > 0) lines.push(`Commit ${pulledFile} with them, so that any clone can deploy.`);
  if (conflicts > 0) {
    lines.push(
      `Left ${plural(conflicts, 'file')} with changes that were never deployed. Commit them, run "gangway pull --force", and merge.`,
    );
    process.exitCode = 1;
  }
  if (files.some(({ action }) => action === 'command')) {
    lines.push(
      'A file marked "command" was not pulled: it has a command that "gangway dev" would run on this machine. Read it in the console, and take it with "gangway pull --force".',
    );
    process.exitCode = 1;
  }
  report(options, { files }, lines);
}
