import { Injectable } from '@nestjs/common';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { Database } from '../../platform/database/database.ts';

/** The users that a host product vouches for. */
@Injectable()
export class HostedUsers {
  constructor(private readonly database: Database) {}

  /** Finds or makes an embedded user. With no external id it makes a fresh anonymous one. */
  async idOf(
    project: ProjectRef,
    customerId: string,
    externalUserId: string | null,
  ): Promise<string> {
    const [user] = await this.database.prepared<{ id: string }>(
      `WITH known AS (
         SELECT id FROM users WHERE project_id = $2 AND customer_id = $3 AND external_user_id = $4
       ), made AS (
         INSERT INTO users (org_id, project_id, customer_id, external_user_id, kind)
         SELECT $1, $2, $3, $4, $5 WHERE NOT EXISTS (SELECT FROM known)
         ON CONFLICT (project_id, customer_id, external_user_id) DO UPDATE SET kind = excluded.kind
         RETURNING id
       ) SELECT id FROM known UNION ALL SELECT id FROM made`,
      [
        project.orgId,
        project.id,
        customerId,
        externalUserId,
        externalUserId === null ? 'anonymous' : 'embedded',
      ],
    );
    return user!.id;
  }
}
