import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';

type ProjectKey = { id: string; orgId: string };

@Injectable()
export class DocumentStore {
  constructor(private readonly database: Database) {}

  /** Whether it is there. If so, it counts as new again, and is the last to make room. */
  async renew(projectId: string, id: string): Promise<boolean> {
    const rows = await this.database.query(
      `WITH renewed AS (
         UPDATE documents SET stored_at = now() WHERE project_id = :projectId AND id = :id RETURNING id
       ) SELECT id FROM renewed`,
      { projectId, id },
    );
    return rows.length > 0;
  }

  async read(projectId: string, id: string): Promise<Buffer | undefined> {
    const [row] = await this.database.query<{ gzip: Buffer }>(
      'SELECT gzip FROM documents WHERE project_id = :projectId AND id = :id',
      { projectId, id },
    );
    return row?.gzip;
  }

  async put({ id: projectId, orgId }: ProjectKey, id: string, gzip: Buffer): Promise<void> {
    await this.database.query(
      `INSERT INTO documents (project_id, org_id, id, gzip) VALUES (:projectId, :orgId, :id, :gzip)
       ON CONFLICT (project_id, id) DO UPDATE SET gzip = excluded.gzip, stored_at = now()`,
      { projectId, orgId, id, gzip },
    );
  }

  async remove(projectId: string, id: string): Promise<void> {
    const sql = 'DELETE FROM documents WHERE project_id = :projectId AND id = :id';
    await this.database.query(sql, { projectId, id });
  }

  /** Deletes the oldest that no connector uses, down to `bytes`. Gives the size of those in use. */
  async trim(projectId: string, bytes: number): Promise<number> {
    const [row] = await this.database.query<{ used: number }>(
      `WITH sized AS (
         SELECT id, stored_at, octet_length(gzip) + 4096 AS size, EXISTS (
           SELECT FROM resources r WHERE r.project_id = :projectId AND r.kind = 'connector' AND r.code = d.id
         ) AS used
         FROM documents d WHERE project_id = :projectId
       ), ranked AS (
         SELECT *, sum(size) OVER (ORDER BY used DESC, stored_at DESC, id) AS total FROM sized
       ), removed AS (
         DELETE FROM documents WHERE project_id = :projectId
           AND id IN (SELECT id FROM ranked WHERE total > :bytes AND NOT used)
       )
       SELECT coalesce(sum(size) FILTER (WHERE used), 0)::float AS used FROM sized`,
      { projectId, bytes },
    );
    return row!.used;
  }
}
