import { GangwayError } from '#contracts';
import type { Database } from '../../platform/database/database.ts';

/**
 * Makes a change in a transaction, and undoes it if it takes away the organisation's last admin who
 * can sign in. The lock keeps two admins from removing each other at once.
 */
export function keepingAnAdmin<Result>(
  database: Database,
  orgId: string,
  change: () => Promise<Result>,
): Promise<Result> {
  // Until the first admin has accepted, their invitation is all that the organisation has.
  const standing = async (): Promise<number> => {
    const [row] = await database.query<{ standing: number }>(
      `SELECT coalesce(max(CASE WHEN invited THEN 1 ELSE 2 END), 0) AS standing FROM users
       WHERE org_id = $1 AND kind = 'member' AND org_admin AND suspended_at IS NULL`,
      [orgId],
    );
    return row!.standing;
  };
  return database.transaction(async () => {
    await database.query('SELECT FROM organisations WHERE id = $1 FOR NO KEY UPDATE', [orgId]);
    const before = await standing();
    const result = await change();
    if ((await standing()) < before) {
      throw new GangwayError(
        'conflict',
        "This is the organisation's last admin. First make someone else an admin, who has signed in.",
      );
    }
    return result;
  });
}
