import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError } from '#contracts';
import { parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Events } from '../../platform/events/events.ts';
import { type Page, type PageArgs, readPage } from '../../platform/graphql/pages.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { slug as slugSchema } from './names.ts';
import type { Project } from './organisations.types.ts';
import { ownerRemoving, ownerSuspended } from './owner-removing.ts';
import { ProjectStore } from './project.store.ts';

/** Makes, lists, suspends and deletes projects. `Projects` reads what is in one. */
@Injectable()
export class ProjectRegister {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly events: Events,
    private readonly store: ProjectStore,
  ) {}

  list(actor: Actor, page: PageArgs): Promise<Page<Project>> {
    return readPage<Project>(
      page,
      ({ slug }) => slug,
      (limit, after) => this.read(actor, actor.token?.projectId ?? null, limit, after),
    );
  }

  create(actor: Actor, slug: string): Promise<Project> {
    parse(z.object({ slug: slugSchema }), { slug });
    return this.database.transaction(async () => {
      const id = await this.store.create(actor.orgId, slug);
      if (!id)
        throw new GangwayError(
          'conflict',
          `slug: There is a project "${slug}" already. Choose another slug.`,
        );
      await this.audit.admin(actor, { action: 'project.create', target: slug, projectId: id });
      return (await this.read(actor, id))[0]!;
    });
  }

  setSuspended(
    actor: Actor,
    { id, orgId, slug }: ProjectRef,
    suspended: boolean,
  ): Promise<Project> {
    return this.database.transaction(async () => {
      await this.store.setSuspended(id, suspended);
      if (suspended) await this.events.emit(ownerSuspended, { projectId: id });
      const action = suspended ? 'project.suspend' : 'project.resume';
      await this.audit.admin(actor, { action, target: slug, projectId: id });
      await this.changes.record({ type: 'project', orgId, projectId: id });
      return (await this.read(actor, id))[0]!;
    });
  }

  delete(actor: Actor, slug: string): Promise<void> {
    const { orgId } = actor;
    return this.database.transaction(async () => {
      const project = await this.store.bySlug(orgId, slug);
      await this.events.emit(ownerRemoving, { projectId: project.id });
      await this.store.delete(project);
      await this.audit.admin(actor, { action: 'project.delete', target: slug });
      await this.changes.record({ type: 'project', orgId, projectId: project.id });
    });
  }

  private async read(actor: Actor, id: string | null, limit = 1, after = ''): Promise<Project[]> {
    const rows = await this.store.list(actor.orgId, id, limit, after);
    return rows.map((row) => ({ ...row, admin: actor.managesProject(row.id) }));
  }
}
