import { type DataSource, MigrationExecutor } from 'typeorm';
import { GangwayError } from '#contracts';

const migrationLock = 0x67616e67;

/** Brings the schema up to date. Of nodes that start together, one does it and the rest wait. */
export async function migrate(source: DataSource): Promise<void> {
  await source.transaction(async ({ queryRunner }) => {
    await queryRunner?.query('SELECT pg_advisory_xact_lock($1)', [migrationLock]);
    const executor = new MigrationExecutor(source, queryRunner);
    await executor.executePendingMigrations();

    const known = new Set(source.migrations.map(({ name }) => name));
    const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.has(name));
    if (unknown) {
      throw new GangwayError(
        'config_error',
        `A newer Gangway has migrated this database (${unknown.name}). Run that version, or restore a backup.`,
      );
    }
  });
}
