import { Injectable } from '@nestjs/common';
import {
  GangwayError,
  type JsonObject,
  type Problem,
  type ResourceKind,
  type ResourceSource,
  type ResourceVerb,
} from '#contracts';
import { resourceFile } from '#project';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { dependantsOf } from './dependants.ts';
import { Drafts } from './drafts.ts';
import { offThread } from '../files/file-threads.ts';
import type { ProjectState } from '../resources/project-state.ts';
import { Projects } from '../resources/projects.ts';
import { ResourceWriter } from './resource-writer.ts';
import { ResourceStore } from '../resources/resource.store.ts';
import { RevisionStore } from '../resources/revision.store.ts';

/** `version` is the one that the caller last read, or 0 for a resource that must be new. */
export interface Target {
  kind: ResourceKind;
  name: string;
  version?: number | null;
}

function checkVersion(project: ProjectState, target: Target): void {
  const current = project.find(target.kind, target.name)?.version ?? 0;
  if (target.version == null || target.version === current) return;
  const file = resourceFile(target);
  throw new GangwayError(
    'conflict',
    target.version === 0
      ? `name: "${target.name}" already exists. Choose another.`
      : `${file} has changed since version ${target.version}. Read it again and repeat your edit.`,
  );
}

function missing(target: Target): GangwayError {
  return new GangwayError('not_found', `This project has no ${resourceFile(target)}.`);
}

export function secretKept(field: string): string {
  return `The secret ${field} keeps its current value: history holds no secrets.`;
}

/** Edits of one resource through the API. Each gives the warnings that the result deserves. */
@Injectable()
export class Resources {
  constructor(
    private readonly store: ResourceStore,
    private readonly revisions: RevisionStore,
    private readonly projects: Projects,
    private readonly drafts: Drafts,
    private readonly writer: ResourceWriter,
    private readonly audit: AuditLog,
  ) {}

  async save(
    actor: Actor,
    project: ProjectRef,
    source: ResourceSource & Target,
    origin: 'api' | 'rollback' = 'api',
  ): Promise<Problem[]> {
    const state = await this.projects.state(project);
    let save = await this.drafts.check(state, [source]);
    // A new connector is of no use until it has a credential, and would be discovered at once.
    const isNew = source.kind === 'connector' && !state.connectors.has(source.name);
    if (isNew && (origin === 'rollback' || !/^enabled\s*:/m.test(source.source))) {
      const environment = origin === 'rollback' ? this.drafts.environment : undefined;
      const disabled = await offThread(
        project.orgId,
        'setResourceKeys',
        source.source,
        { enabled: false },
        environment,
      );
      save = await this.drafts.check(state, [{ ...source, source: disabled }]);
    }
    return this.writer.edit(project, async (before) => {
      checkVersion(before, source);
      const { changes, warnings } = await this.writer.write(before, {
        save,
        remove: [],
        author: actor.label,
        origin,
      });
      for (const { action } of changes)
        await this.record(actor, project, origin === 'api' ? action : origin, source);
      return warnings;
    });
  }

  /** The source that setting these top-level keys would give. `null` removes a key. */
  async withKeys(
    project: ProjectRef,
    target: Target,
    values: JsonObject,
  ): Promise<ResourceSource & Target> {
    const { kind, name } = target;
    const row = await this.store.find(project.id, target);
    const builtIn = (await this.projects.state(project))
      .all(kind)
      .some((resource) => resource.name === name);
    if (!row && !builtIn && target.version !== 0) throw missing(target);
    const base = row?.source ?? (kind === 'project' ? '' : `type: ${kind}\n`);
    return {
      kind,
      name,
      source: await offThread(
        project.orgId,
        'setResourceKeys',
        base,
        values,
        this.drafts.environment,
      ),
      code: row?.code ?? undefined,
      version: target.version ?? row?.version ?? 0,
    };
  }

  async setKeys(
    actor: Actor,
    project: ProjectRef,
    target: Target,
    values: JsonObject,
  ): Promise<Problem[]> {
    return this.save(actor, project, await this.withKeys(project, target, values));
  }

  /** Gives a warning for each resource that still needs it. */
  remove(actor: Actor, project: ProjectRef, target: Target): Promise<Problem[]> {
    return this.writer.edit(project, async (before) => {
      const row = await this.store.find(project.id, target);
      if (!row) throw missing(target);
      checkVersion(before, target);
      await this.writer.write(before, {
        save: [],
        remove: [row],
        author: actor.label,
        origin: 'api',
      });
      await this.record(actor, project, 'delete', target);
      return dependantsOf(before, target).map((dependant) => ({
        severity: 'warning',
        file: resourceFile(dependant),
        message: `The ${dependant.kind} ${dependant.name} uses the ${target.kind} ${target.name}, which was deleted.`,
      }));
    });
  }

  /** Saves an earlier revision as a new one. */
  async rollBack(
    actor: Actor,
    project: ProjectRef,
    target: Target,
    toVersion: number,
  ): Promise<Problem[]> {
    const warnings = await this.save(
      actor,
      project,
      await this.asOf(project, target, toVersion),
      'rollback',
    );
    const state = await this.projects.state(project);
    const saved = state.find(target.kind, target.name);
    for (const field of Object.keys(saved ? state.sealedOf(saved) : {})) {
      warnings.push({
        severity: 'warning',
        file: resourceFile(target),
        message: secretKept(field),
      });
    }
    return warnings;
  }

  /** The source that rolling back would save. It fails if that would change nothing. */
  async asOf(
    project: ProjectRef,
    target: Target,
    toVersion: number,
  ): Promise<ResourceSource & Target> {
    const revision = await this.revisions.find(project.id, target, toVersion);
    if (revision?.source == null) {
      throw new GangwayError(
        'not_found',
        `${resourceFile(target)} has no version ${toVersion} to go back to.`,
      );
    }
    const current = await this.store.find(project.id, target);
    if (current?.source.trim() === revision.source.trim() && current.code === revision.code) {
      throw new GangwayError(
        'conflict',
        `Version ${toVersion} has the same text as the current one, so there is nothing to roll back. History keeps no secrets: to get an earlier one back, type it in again.`,
      );
    }
    return { ...target, source: revision.source, code: revision.code ?? undefined };
  }

  suspendConnector(
    actor: Actor,
    project: ProjectRef,
    slug: string,
    suspended: boolean,
  ): Promise<void> {
    const target = { kind: 'connector', name: slug } as const;
    return this.writer.edit(project, async (before) => {
      if (!before.connectors.has(slug)) throw missing(target);
      await this.store.setSuspended(project, slug, suspended);
      await this.record(actor, project, suspended ? 'suspend' : 'resume', target);
    });
  }

  private record(
    actor: Actor,
    project: ProjectRef,
    verb: ResourceVerb,
    { kind, name }: Target,
  ): Promise<void> {
    return this.audit.admin(actor, {
      action: `${kind}.${verb}`,
      target: name,
      projectId: project.id,
    });
  }
}
