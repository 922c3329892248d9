import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import {
  canonicalJson,
  GangwayError,
  type Problem,
  type Resource,
  resourceKey,
  type ResourceKind,
} from '#contracts';
import { resourceFile } from '#project';
import { SETTINGS, type Settings } from '#server';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Vault } from '../../platform/keys/vault.ts';
import { refuseNewCommands } from './commands.ts';
import { Drafts, envAfter } from './drafts.ts';
import type { Draft } from '../files/file-tasks.ts';
import { offThread } from '../files/file-threads.ts';
import { ProblemsError } from '../../platform/graphql/problems-error.ts';
import {
  addressesOf,
  type ProjectState,
  type ResourceSecrets,
  type StoredResource,
} from '../resources/project-state.ts';
import { Projects } from '../resources/projects.ts';
import { type RevisionOrigin, secretsField } from '../resources/resource.entity.ts';
import { diffOf, textsHash } from '../files/source-diff.ts';
import { Events, Topic } from '../../platform/events/events.ts';
import { ResourceStore, type SourceRow } from '../resources/resource.store.ts';

export interface ResourceChange {
  kind: ResourceKind;
  name: string;
  action: 'create' | 'update' | 'delete';
  diff: string;
}

export interface Edit {
  save: Draft[];
  remove: SourceRow[];
  author: string;
  origin: RevisionOrigin;
  /** All the project's variables, when this edit changes them too. */
  variables?: Record<string, string>;
  /** Whether the sources are a folder's own files, which alone may bring a command. */
  fromFolder?: boolean;
}

export interface ProjectEdit {
  before: ProjectState;
  after: ProjectState;
}

/** A transaction has written a project's resources or variables, and has yet to commit. */
export const projectEdited = new Topic<ProjectEdit>('project edited');

/** These resources are about to be deleted, and with them the rows that they own. */
export const resourcesRemoving = new Topic<{ before: ProjectState; ids: string[] }>(
  'resources removing',
);

type Adviser = (before: ProjectState, saved: Draft[]) => Promise<Problem[]>;

/** The one place that writes resources, so that every edit has the same checks and a revision. */
@Injectable()
export class ResourceWriter {
  private readonly advisers: Adviser[] = [];

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly database: Database,
    private readonly store: ResourceStore,
    private readonly events: Events,
    private readonly projects: Projects,
    private readonly drafts: Drafts,
    private readonly changes: Changes,
    private readonly vault: Vault,
  ) {}

  /** Adds a source of warnings about what is saved. */
  addWarnings(adviser: Adviser): void {
    this.advisers.push(adviser);
  }

  /** Runs an edit of a project alone and atomically, and announces it if it changed anything. */
  edit<Result>(
    project: ProjectRef,
    work: (before: ProjectState) => Promise<Result>,
  ): Promise<Result> {
    return this.database.transaction(async () => {
      await this.store.lockProject(project.id);
      const before = await this.projects.state(project);
      const result = await work(before);
      const after = await this.projects.state(project);
      if (fingerprint(before) === fingerprint(after)) return result;
      await this.events.emit(projectEdited, { before, after });
      await this.changes.record({ type: 'project', orgId: project.orgId, projectId: project.id });
      return result;
    });
  }

  /** Call it inside `edit`. A draft that equals what is stored writes no revision. */
  async write(
    before: ProjectState,
    edit: Edit,
  ): Promise<{ changes: ResourceChange[]; warnings: Problem[] }> {
    const warnings = await this.review(before, edit);
    const names = edit.save.map(({ name }) => name);
    const current = await this.store.sources(before.id, names);
    const rows = new Map(current.map((row) => [resourceKey(row), row]));
    const env = envAfter(before, edit.save, edit.variables);

    const diffs = await offThread(before.orgId, 'sourceDiffs', [
      ...edit.save.map((draft) => diffOf(draft, rows.get(resourceKey(draft)), draft)),
      ...edit.remove.map((row) => diffOf(row, row, undefined)),
    ]);
    const saved = edit.save.flatMap((draft, index) => {
      const { kind, name, source, code, resource } = draft;
      const stored = before.find(kind, name);
      const row = rows.get(resourceKey(draft));
      const id = stored?.id ?? randomUUID();
      const secrets = keptSecrets(draft, env, stored);
      warnings.push(...unsetSecrets(draft, secrets));
      const deployedHash =
        edit.origin === 'deploy' ? textsHash(draft) : (row?.deployedHash ?? null);
      const secretsDiffer =
        canonicalJson(secrets?.values) !== canonicalJson(stored?.secrets?.values);
      const diff =
        diffs[index] || (secretsDiffer ? `A secret of ${resourceFile(draft)} changed.\n` : '');
      const same = row && !diff && canonicalJson(secrets) === canonicalJson(stored?.secrets);
      if (same && deployedHash === row.deployedHash) return [];
      return {
        action: row ? ('update' as const) : ('create' as const),
        revised: !same,
        ...{ id, kind, name, source, code, diff, deployedHash },
        spec: JSON.stringify(resource.spec),
        secrets:
          secrets &&
          this.vault.seal(secretsField, { id, orgId: before.orgId }, JSON.stringify(secrets)),
      };
    });
    const removed = edit.remove.map(({ id, kind, name }, index) => ({
      action: 'delete' as const,
      revised: true,
      ...{ id, kind, name },
      diff: diffs[edit.save.length + index]!,
    }));

    if (removed.length)
      await this.events.emit(resourcesRemoving, { before, ids: removed.map(({ id }) => id) });
    const all = [...saved, ...removed];
    await this.store.write(before, edit, all);
    const changes = all.filter(({ revised }) => revised);
    return {
      changes: changes.map(({ kind, name, action, diff }) => ({ kind, name, action, diff })),
      warnings,
    };
  }

  /** Checks an edit against the rest of the project. Fails with its errors, or gives its warnings. */
  async review(
    before: ProjectState,
    { save, remove, fromFolder }: Pick<Edit, 'save' | 'remove' | 'fromFolder'>,
  ): Promise<Problem[]> {
    if (!fromFolder) await refuseNewCommands(this.store, before, save);
    const replaced = new Set([...save, ...remove].map(resourceKey));
    const resources = [
      ...before.stored.filter((resource) => !replaced.has(resourceKey(resource))),
      ...save.map(({ resource }) => resource),
    ];
    const { limits } = this.settings;
    const { environment } = this.drafts;
    const length = lengthOf(resources);
    // A project that is past the limit already can still be made smaller.
    if (length > limits.project_bytes && length > lengthOf(before.stored)) {
      throw new GangwayError(
        'too_large',
        `A project's resources may hold ${limits.project_bytes} bytes in all (limits.project_bytes). Remove some, or split it.`,
      );
    }
    const problems = await offThread(
      before.orgId,
      'checkProject',
      resources.map(({ kind, name, spec }) => ({ kind, name, spec }) as Resource),
      {
        sources: save.map(({ kind, name, source }) => ({ kind, name, source })),
        environment,
        limits,
      },
    );
    const errors = problems.filter(({ severity }) => severity === 'error');
    if (errors.length) throw new ProblemsError('invalid_request', errors);
    const files = new Set(save.map(resourceFile));
    const warnings = [
      ...save.flatMap(({ warnings }) => warnings),
      ...problems.filter(({ file }) => files.has(file)),
    ];
    for (const advise of this.advisers) warnings.push(...(await advise(before, save)));
    return warnings;
  }
}

const specLengths = new WeakMap<object, number>();

function lengthOf(resources: Resource[]): number {
  let length = 0;
  for (const { spec } of resources) {
    if (!specLengths.has(spec)) specLengths.set(spec, JSON.stringify(spec).length);
    length += specLengths.get(spec)!;
  }
  return length;
}

function fingerprint(project: ProjectState): string {
  const { stored, variables, damagedVariables, suspendedConnectors } = project;
  return canonicalJson([
    stored.map(({ id, version }) => [id, version]),
    variables,
    damagedVariables,
    [...suspendedConnectors].sort(),
  ]);
}

/** An address that is written as before, but whose variable is missing or damaged, has not moved. */
function destinationFor(
  resource: Resource,
  env: Record<string, string>,
  stored: StoredResource | undefined,
): string {
  const destination = addressesOf(resource, env).join(' ');
  const unknown =
    stored?.secrets &&
    destination.includes('{{') &&
    destination === addressesOf(stored, env).join(' ');
  return unknown ? stored.secrets!.destination : destination;
}

/** A secret is kept while the source refers to it and still points at the same address. */
export function keptSecrets(
  draft: Draft,
  env: Record<string, string>,
  stored: StoredResource | undefined,
): ResourceSecrets | undefined {
  const destination = destinationFor(draft.resource, env, stored);
  const { secrets } = stored ?? {};
  const earlier = Object.entries(secrets?.destination === destination ? secrets.values : {});
  const values = {
    ...Object.fromEntries(earlier.filter(([field]) => draft.referenced.includes(field))),
    ...draft.secrets,
  };
  return Object.keys(values).length ? { destination, values } : undefined;
}

function unsetSecrets(draft: Draft, secrets: ResourceSecrets | undefined): Problem[] {
  return draft.referenced
    .filter((field) => secrets?.values[field] === undefined)
    .map((field) => ({
      severity: 'warning',
      file: resourceFile(draft),
      message: `The secret ${field} is not set. A new url, openapi, oauth_issuer or oauth_token_endpoint clears it: type it in again.`,
    }));
}
