import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError, type ProjectSpec } from '#contracts';
import { parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Grants } from '../../connections/grants/grants.ts';
import { type Page, type PageArgs, readPage } from '../../platform/graphql/pages.ts';
import { slug as slugSchema } from './names.ts';
import { ProjectEntity } from './project.entity.ts';
import type { Project } from './tenants.types.ts';
import { deleteUnownedRows } from './unowned-rows.ts';

/** Makes, lists, suspends and deletes projects. `Projects` reads what is in one. */
@Injectable()
export class ProjectRegister {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly grants: Grants,
  ) {}

  list(actor: Actor, page: PageArgs): Promise<Page<Project>> {
    return readPage<Project>(
      page,
      ({ slug }) => slug,
      (limit, after = '') =>
        this.select(actor, 'slug > $2 AND id = coalesce($3, id) ORDER BY slug LIMIT $4', [
          after,
          actor.token?.projectId ?? null,
          limit,
        ]),
    );
  }

  create(actor: Actor, slug: string): Promise<Project> {
    parse(z.object({ slug: slugSchema }), { slug });
    return this.database.transaction(async () => {
      const [made] = await this.database.query<{ id: string }>(
        'INSERT INTO projects (org_id, slug) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING id',
        [actor.orgId, slug],
      );
      if (!made)
        throw new GangwayError(
          'conflict',
          `There is a project "${slug}" already. Choose another slug.`,
        );
      await this.audit.admin(actor, { action: 'project.create', target: slug, projectId: made.id });
      return this.read(actor, made.id);
    });
  }

  setSuspended(
    actor: Actor,
    { id, orgId, slug }: ProjectRef,
    suspended: boolean,
  ): Promise<Project> {
    return this.database.transaction(async () => {
      await this.database
        .repository(ProjectEntity)
        .update({ id }, { suspendedAt: suspended ? new Date() : null });
      const action = suspended ? 'project.suspend' : 'project.resume';
      await this.audit.admin(actor, { action, target: slug, projectId: id });
      await this.changes.record({ type: 'project', orgId, projectId: id });
      return this.read(actor, id);
    });
  }

  delete(actor: Actor, slug: string): Promise<void> {
    const { orgId } = actor;
    return this.database.transaction(async () => {
      const projects = this.database.repository(ProjectEntity);
      const project = await projects.findOneBy({ orgId, slug });
      if (!project)
        throw new GangwayError('not_found', `Your organisation has no project "${slug}".`);
      await this.grants.revokeAll({ projectId: project.id });
      await projects.delete({ id: project.id });
      await deleteUnownedRows(this.database, { orgId, projectId: project.id });
      await this.audit.admin(actor, { action: 'project.delete', target: slug });
      await this.changes.record({ type: 'project', orgId, projectId: project.id });
    });
  }

  private async read(actor: Actor, id: string): Promise<Project> {
    const [project] = await this.select(actor, 'id = $2', [id]);
    return project!;
  }

  private async select(actor: Actor, rest: string, values: unknown[]): Promise<Project[]> {
    const rows = await this.database.query<ProjectEntity & { spec: string | null }>(
      `SELECT id, slug, suspended_at, created_at,
         (SELECT spec FROM resources WHERE project_id = p.id AND kind = 'project') AS spec
       FROM projects p WHERE org_id = $1 AND ${rest}`,
      [actor.orgId, ...values],
    );
    return rows.map(({ spec, ...row }) => ({
      ...row,
      displayName: (JSON.parse(spec ?? '{}') as Partial<ProjectSpec>).displayName ?? row.slug,
      admin: actor.managesProject(row.id),
    }));
  }
}
