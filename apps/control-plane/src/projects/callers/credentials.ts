import { Injectable } from '@nestjs/common';
import { credentialKey, credentialTags } from '#contracts/internal';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import type { Subject } from './principals.ts';

/** A member's credential stands for another user only while that member manages the project. */
const readLife = `
  SELECT (extract(epoch FROM least(c.expires_at, u.sign_in_due_at) - now()) * 1000)::float8 AS lasts_ms
  FROM (SELECT user_id, expires_at FROM sessions WHERE id = $1
        UNION ALL SELECT user_id, expires_at FROM api_tokens WHERE id = $1) c
  LEFT JOIN users u ON u.id = c.user_id
  WHERE u.id IS NULL OR u.id = $2 OR u.suspended_at IS NULL AND (u.org_admin
    OR EXISTS (SELECT FROM project_admins WHERE user_id = u.id AND project_id = $3))`;

/** Knows when the session, personal token or service token behind a runtime token ends. */
@Injectable()
export class Credentials {
  private readonly ends;

  constructor(
    private readonly database: Database,
    changes: Changes,
  ) {
    this.ends = changes.cache<number>({ max: 100_000 });
  }

  /** In milliseconds since the epoch. It is in the past for one that was ended. */
  async endOf(subject: Subject): Promise<number> {
    const { credential, sub, project } = subject;
    if (!credential) return Infinity;
    return this.ends.get(credentialKey(subject), credentialTags(subject), async () => {
      const [row] = await this.database.prepared<{ lastsMs: number | null }>(readLife, [
        credential.id,
        sub,
        project,
      ]);
      return row ? Date.now() + (row.lastsMs ?? Infinity) : 0;
    });
  }
}
