import { Injectable } from '@nestjs/common';
import type { ResourceKind } from '#contracts';
import type { Sealed } from '#crypto';
import { Database } from '../../platform/database/database.ts';
import type { ProjectIdentity } from './project-state.ts';
import type { ResourceEntity, RevisionOrigin } from './resource.entity.ts';

export interface ResourceName {
  kind: ResourceKind;
  name: string;
}

type ProjectKey = Pick<ProjectIdentity, 'id' | 'orgId'>;

/** A resource as its author wrote it. */
export type SourceRow = Omit<ResourceEntity, 'orgId' | 'projectId' | 'spec' | 'secrets'>;

interface ProjectRow extends ProjectIdentity {
  resources: (Pick<ResourceEntity, 'id' | 'kind' | 'name' | 'version' | 'secrets'> & {
    spec: string;
  })[];
  variables: { id: string; name: string; value: Sealed }[];
  suspendedConnectors: string[];
}

export interface RowEdit extends ResourceName, Partial<Omit<SourceRow, keyof ResourceName>> {
  action: 'create' | 'update' | 'delete';
  /** Whether it gets a new version and a revision. */
  revised: boolean;
  diff: string;
  spec?: string;
  secrets?: Sealed;
}

const sources =
  'SELECT id, kind, name, version, source, code, deployed_hash, updated_at FROM resources';

/** One statement, so that a deploy is seen whole or not at all. */
const readProject = `
  SELECT p.id, p.slug, p.org_id, o.slug AS org_slug, o.name AS org_name,
    p.suspended_at IS NOT NULL OR o.suspended_at IS NOT NULL AS suspended,
    (SELECT coalesce(json_agg(r ORDER BY r.kind, r.name COLLATE "C"), '[]') FROM (
      SELECT id, kind, name, version, spec, secrets FROM resources
      WHERE project_id = p.id AND (:only::uuid IS NULL OR id = :only OR kind = 'project')) r) AS resources,
    (SELECT coalesce(json_agg(v), '[]') FROM (
      SELECT id, name, value FROM variables WHERE project_id = p.id) v) AS variables,
    ARRAY(SELECT slug FROM connector_suspensions WHERE project_id = p.id) AS suspended_connectors
  FROM projects p JOIN organisations o ON o.id = p.org_id WHERE p.id = :id AND p.org_id = :orgId`;

const writeAll = `
  WITH edits AS (
    SELECT e.*, e.revised::int + coalesce((
      SELECT max(version) FROM revisions r
      WHERE r.project_id = :projectId AND r.kind = e.kind AND r.name = e.name), 0) AS version
    FROM json_to_recordset(:edits) AS e(
      action text, revised boolean, id uuid, kind text, name text, source text, code text,
      diff text, spec text, secrets text, "deployedHash" text)
  ), removed AS (
    DELETE FROM resources WHERE id IN (SELECT id FROM edits WHERE action = 'delete')
  ), saved AS (
    INSERT INTO resources (id, project_id, org_id, kind, name, version, source, code, spec, secrets, deployed_hash)
    SELECT id, :projectId, :orgId, kind, name, version, source, code, spec, secrets, "deployedHash"
    FROM edits WHERE action <> 'delete'
    ON CONFLICT (id) DO UPDATE SET
      version = excluded.version, source = excluded.source, code = excluded.code, spec = excluded.spec,
      secrets = excluded.secrets, deployed_hash = excluded.deployed_hash, updated_at = now()
  )
  INSERT INTO revisions (project_id, org_id, kind, name, version, source, code, diff, author, origin)
  SELECT :projectId, :orgId, kind, name, version, source, code, diff, :author, :origin
  FROM edits WHERE revised`;

/** Resources, and the suspensions of connectors. Write only inside `ResourceWriter.edit`. */
@Injectable()
export class ResourceStore {
  constructor(private readonly database: Database) {}

  /** With `only`, just that resource and the project's settings. */
  async project({ id, orgId }: ProjectKey, only?: string): Promise<ProjectRow | undefined> {
    return (await this.database.prepared<ProjectRow>(readProject, { id, orgId, only }))[0];
  }

  /** A search of text, so it may also give projects that do not have this setting. */
  projectsThatMaySet(setting: string): Promise<ProjectKey[]> {
    return this.database.query(
      `SELECT project_id AS id, org_id FROM resources WHERE kind = 'project' AND strpos(spec, :setting) > 0`,
      { setting },
    );
  }

  async find(projectId: string, { kind, name }: ResourceName): Promise<SourceRow | undefined> {
    return (await this.sources(projectId, [name])).find((row) => row.kind === kind);
  }

  /** All of a project's, or those of any kind that have one of these names. */
  sources(projectId: string, names?: string[]): Promise<SourceRow[]> {
    return this.database.query(
      `${sources} WHERE project_id = :projectId AND (:names::text[] IS NULL OR name = ANY (:names))`,
      { projectId, names },
    );
  }

  byIds(ids: readonly string[]): Promise<SourceRow[]> {
    return this.database.query(`${sources} WHERE id = ANY (:ids)`, { ids });
  }

  neverDeployed(projectId: string): Promise<ResourceName[]> {
    return this.database.query(
      'SELECT kind, name FROM resources WHERE project_id = :projectId AND deployed_hash IS NULL',
      { projectId },
    );
  }

  /** Makes other edits of the project wait until this transaction ends. */
  async lockProject(id: string): Promise<void> {
    await this.database.query('SELECT FROM projects WHERE id = :id FOR NO KEY UPDATE', { id });
  }

  /** Saves and deletes resources, and adds their revisions, in one statement. */
  async write(
    { id: projectId, orgId }: ProjectKey,
    { author, origin }: { author: string; origin: RevisionOrigin },
    rows: RowEdit[],
  ): Promise<void> {
    const edits = JSON.stringify(rows);
    await this.database.query(writeAll, { projectId, orgId, author, origin, edits });
  }

  async setSuspended({ id, orgId }: ProjectKey, slug: string, suspended: boolean): Promise<void> {
    await this.database.query(
      suspended
        ? `INSERT INTO connector_suspensions (project_id, org_id, slug) VALUES (:id, :orgId, :slug)
           ON CONFLICT DO NOTHING`
        : 'DELETE FROM connector_suspensions WHERE project_id = :id AND slug = :slug',
      { id, orgId, slug },
    );
  }
}
