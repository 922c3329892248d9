import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle } from '#server';
import type { ProjectRef } from '../auth/allow.ts';
import { Database } from '../database/database.ts';

/** The users that a host product vouches for. */
@Injectable()
export class HostedUsers implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    // Nobody can become an anonymous user again once their one token has expired.
    this.lifecycle.every('sweep anonymous users', 60_000, () =>
      this.database.query(
        `DELETE FROM users WHERE id IN (
           SELECT id FROM users WHERE kind = 'anonymous' AND created_at < now() - interval '1 day' LIMIT 5000)`,
      ),
    );
  }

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
