import { Injectable } from '@nestjs/common';
import { GangwayError, type ProjectSpec } from '#contracts';
import { Database } from '../../platform/database/database.ts';
import { storable } from '../../platform/database/storable.ts';
import { deleteUnownedRows } from '../../platform/database/unowned-rows.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { ProjectAdminEntity, ProjectEntity } from './project.entity.ts';

export type ListedProject = ProjectEntity & { displayName: string };

/** Projects, and who their admins are. */
@Injectable()
export class ProjectStore {
  constructor(private readonly database: Database) {}

  /** Only one organisation is searched, so another's project does not exist. */
  async bySlug(orgId: string, slug: string, orgSlug?: string): Promise<ProjectRef> {
    const [found] = await this.database.prepared<ProjectRef & { orgSlug: string }>(
      `SELECT p.id, p.slug, p.org_id, o.slug AS org_slug FROM projects p
       JOIN organisations o ON o.id = p.org_id WHERE p.org_id = :orgId AND p.slug = :slug`,
      { orgId, slug: storable(slug) },
    );
    if (!found) throw new GangwayError('not_found', `Your organisation has no project "${slug}".`);
    if (orgSlug !== undefined && orgSlug !== found.orgSlug)
      throw new GangwayError(
        'not_found',
        `Your organisation is "${found.orgSlug}", not "${orgSlug}".`,
      );
    return found;
  }

  async bySlugs(orgSlug: string, slug: string): Promise<ProjectRef | undefined> {
    const [found] = await this.database.prepared<ProjectRef>(
      `SELECT p.id, p.slug, p.org_id FROM projects p JOIN organisations o ON o.id = p.org_id
       WHERE o.slug = :orgSlug AND p.slug = :slug`,
      { orgSlug: storable(orgSlug), slug: storable(slug) },
    );
    return found;
  }

  oldestFirst(orgId: string): Promise<ProjectEntity[]> {
    return this.database
      .repository(ProjectEntity)
      .find({ where: { orgId }, order: { createdAt: 'ASC' } });
  }

  /** By slug. With an `id`, only that one. */
  async list(
    orgId: string,
    id: string | null,
    limit: number,
    after: string,
  ): Promise<ListedProject[]> {
    const rows = await this.database.query<ProjectEntity & { spec: string | null }>(
      `SELECT id, slug, suspended_at, created_at,
         (SELECT spec FROM resources WHERE project_id = p.id AND kind = 'project') AS spec
       FROM projects p WHERE org_id = :orgId AND slug > :after AND id = coalesce(:id, id)
       ORDER BY slug LIMIT :limit`,
      { orgId, id, limit, after },
    );
    return rows.map(({ spec, ...row }) => ({
      ...row,
      displayName: (JSON.parse(spec ?? '{}') as Partial<ProjectSpec>).displayName ?? row.slug,
    }));
  }

  /** Gives its id, or nothing if the slug is taken. */
  async create(orgId: string, slug: string): Promise<string | undefined> {
    const [made] = await this.database.query<{ id: string }>(
      'INSERT INTO projects (org_id, slug) VALUES (:orgId, :slug) ON CONFLICT DO NOTHING RETURNING id',
      { orgId, slug },
    );
    return made?.id;
  }

  async setSuspended(id: string, suspended: boolean): Promise<void> {
    await this.database
      .repository(ProjectEntity)
      .update({ id }, { suspendedAt: suspended ? new Date() : null });
  }

  async delete({ id, orgId }: ProjectRef): Promise<void> {
    await this.database.repository(ProjectEntity).delete({ id });
    await deleteUnownedRows(this.database, { orgId, projectId: id });
  }

  /** Makes a member an admin of these projects, and of no others. */
  async setAdminOf(orgId: string, userId: string, slugs: string[]): Promise<void> {
    const rows = [];
    for (const slug of new Set(slugs))
      rows.push({ orgId, userId, projectId: (await this.bySlug(orgId, slug)).id });
    const admins = this.database.repository(ProjectAdminEntity);
    await admins.delete({ userId });
    await admins.insert(rows);
  }
}
