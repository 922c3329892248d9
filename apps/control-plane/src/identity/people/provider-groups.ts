import type { Database } from '../../platform/database/database.ts';

/**
 * A member who was given a password still has the groups that the identity provider last sent, as
 * rules may restrict them. Only the provider can take those away, so the member's sign-in stays due
 * there. This ends that, once an admin has assigned all of those groups or there is no provider.
 */
export async function releaseFromProvider(database: Database, orgId: string): Promise<void> {
  await database.query(
    `UPDATE users SET assigned_groups = groups, provider_groups = '{}', sign_in_due_at = NULL
     WHERE org_id = $1 AND kind = 'member' AND password_hash IS NOT NULL AND sign_in_due_at IS NOT NULL
       AND (provider_groups <@ assigned_groups OR NOT EXISTS (SELECT FROM sso_providers WHERE org_id = $1))`,
    [orgId],
  );
}
