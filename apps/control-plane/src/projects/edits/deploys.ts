import { Injectable } from '@nestjs/common';
import { GangwayError, type Problem, resourceKey, type ResourceSource } from '#contracts';
import { resourceFile } from '#project';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { Drafts } from './drafts.ts';
import type { Draft } from '../files/file-tasks.ts';
import { offThread } from '../files/file-threads.ts';
import { ProblemsError } from '../../platform/graphql/problems-error.ts';
import type { ProjectState } from '../resources/project-state.ts';
import { Projects } from '../resources/projects.ts';
import { type ResourceChange, ResourceWriter } from './resource-writer.ts';
import { diffOf, textsHash } from '../files/source-diff.ts';
import { type VariableEdits, Variables, withEdits } from './variables.ts';
import { ResourceStore } from '../resources/resource.store.ts';
import { RevisionStore } from '../resources/revision.store.ts';

export interface DeployRequest {
  /** `baseVersion` is the version that was pulled: an edit up to it has been seen. */
  sources: (ResourceSource & { baseVersion?: number | null })[];
  variables?: VariableEdits;
  /**
   * What becomes of an edit made through the API. `overwrite_saved` is for `gangway dev`, where it
   * stays until its file is saved: `saved` names files that were saved without a change.
   */
  edits: 'refuse' | 'overwrite' | 'overwrite_saved';
  saved?: string[];
  dryRun?: boolean;
}

export interface DeployResult {
  changes: ResourceChange[];
  warnings: Problem[];
}

/** Carries a dry run's result out of the transaction that it rolls back. */
class DryRun extends Error {
  constructor(readonly result: DeployResult) {
    super();
  }
}

/** Makes a project match a folder. Resources that were made through the API are left alone. */
@Injectable()
export class Deploys {
  constructor(
    private readonly resources: ResourceStore,
    private readonly revisions: RevisionStore,
    private readonly projects: Projects,
    private readonly drafts: Drafts,
    private readonly writer: ResourceWriter,
    private readonly variables: Variables,
    private readonly audit: AuditLog,
  ) {}

  async deploy(actor: Actor, project: ProjectRef, request: DeployRequest): Promise<DeployResult> {
    const keys = new Set<string>();
    for (const source of request.sources) {
      if (keys.has(resourceKey(source))) {
        throw new GangwayError(
          'invalid_request',
          `The deploy holds ${resourceFile(source)} twice.`,
        );
      }
      keys.add(resourceKey(source));
    }
    const state = await this.projects.state(project);
    const variables = request.variables ?? {};
    const neverDeployed = await this.resources.neverDeployed(project.id);
    const drafts = await this.drafts.check(
      state,
      request.sources,
      withEdits(state.variables, variables),
      neverDeployed.flatMap(({ kind, name }) => state.find(kind, name) ?? []),
    );
    try {
      // One edit, so that no grant is judged by the new variables under the old files.
      return await this.writer.edit(project, async (before) => {
        await this.variables.write(actor, before, variables);
        const result = await this.apply(actor, before, drafts, request);
        if (request.dryRun) throw new DryRun(result);
        return result;
      });
    } catch (error) {
      if (error instanceof DryRun) return error.result;
      throw error;
    }
  }

  private async apply(
    actor: Actor,
    project: ProjectState,
    drafts: Draft[],
    request: DeployRequest,
  ): Promise<DeployResult> {
    const rows = await this.resources.sources(project.id);
    const incoming = new Map(drafts.map((draft) => [resourceKey(draft), draft]));
    const seen = new Map(
      request.sources.map((source) => [resourceKey(source), source.baseVersion]),
    );
    const remove = rows.filter((row) => row.deployedHash && !incoming.has(resourceKey(row)));

    const conflicts =
      request.edits === 'refuse' ? await this.hiddenEdits(project, incoming, seen) : [];
    for (const row of rows) {
      const key = resourceKey(row);
      const draft = incoming.get(key);
      const edited = textsHash(row) !== row.deployedHash && seen.get(key) !== row.version;
      if (!edited || (draft ? textsHash(draft) === textsHash(row) : !row.deployedHash)) continue;
      const file = resourceFile(row);
      if (request.edits === 'refuse') {
        const diff = await offThread(project.orgId, 'sourceDiff', ...diffOf(row, row, draft));
        const message = `It was edited through the API. Pull first, or force the deploy to undo that:\n${diff}`;
        conflicts.push({ severity: 'error', file, message });
      } else if (
        request.edits === 'overwrite_saved' &&
        draft &&
        textsHash(draft) === row.deployedHash
      ) {
        if (!request.saved?.includes(file)) incoming.delete(key);
      }
    }
    if (conflicts.length) throw new ProblemsError('conflict', conflicts);

    const save = [...incoming.values()];
    const result = await this.writer.write(project, {
      save,
      remove,
      author: actor.label,
      origin: 'deploy',
      // Under `gangway dev`, a deploy through the API is not the folder's.
      fromFolder: this.drafts.environment === 'prod' || request.edits === 'overwrite_saved',
      variables: withEdits(project.variables, request.variables ?? {}),
    });
    if (result.changes.length) {
      const files = result.changes.map(resourceFile);
      const detail = { changed: files.length, files: files.slice(0, 50) };
      await this.audit.admin(actor, {
        action: 'project.deploy',
        target: project.slug,
        projectId: project.id,
        detail,
      });
    }
    return result;
  }

  /** Edits that a comparison of texts misses: a deletion, and a secret that was replaced. */
  private async hiddenEdits(
    project: ProjectState,
    incoming: Map<string, Draft>,
    seen: Map<string, number | null | undefined>,
  ): Promise<Problem[]> {
    const edited = await this.revisions.lastEditedByApi(project.id);
    return edited.flatMap((revision): Problem[] => {
      const key = resourceKey(revision);
      const draft = incoming.get(key);
      if (!draft || seen.get(key) === revision.version) return [];
      const stored = project.find(draft.kind, draft.name);
      const conflict = (message: string): Problem[] => [
        { severity: 'error', file: resourceFile(draft), message },
      ];
      if (!stored) {
        return revision.deployed
          ? conflict(
              'It was deleted through the API. Delete the file, or force the deploy to bring it back.',
            )
          : [];
      }
      return Object.entries(draft.secrets)
        .filter(([field, value]) => value !== (stored.secrets?.values[field] ?? value))
        .flatMap(([field]) =>
          conflict(
            `It was edited through the API, and its secret ${field} differs from the file's. Pull first, or force the deploy to use the file's.`,
          ),
        );
    });
  }
}
