import { Database } from './database.ts';

/**
 * Most of a tenant's rows hang from its own by foreign keys, and are deleted with it. This deletes
 * the rest: those of tables, such as the audit log, that do without foreign keys.
 */
export async function deleteUnownedRows(
  database: Database,
  tenant: { orgId: string; projectId?: string },
): Promise<void> {
  for (const table of database.source.entityMetadatas) {
    const namesTenant = Object.keys(tenant).every((key) => table.findColumnWithPropertyName(key));
    if (namesTenant && !table.foreignKeys.length)
      await database.repository(table.target).delete(tenant);
  }
}
