import type { MigrationInterface, QueryRunner } from 'typeorm';

const hasLz4 = `SELECT FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals)`;

/** A batch lives for seconds, and the default compression took a quarter of the work on its records. */
export class QuickAuditBatches1799094835908 implements MigrationInterface {
  readonly name = 'QuickAuditBatches1799094835908';

  async up(runner: QueryRunner): Promise<void> {
    const canBeQuick = (await runner.manager.query<unknown[]>(hasLz4)).length > 0;
    const changes = canBeQuick ? ['STORAGE MAIN', 'COMPRESSION lz4'] : ['STORAGE EXTERNAL'];
    for (const column of ['records', 'arguments']) {
      for (const change of changes)
        await runner.query(`ALTER TABLE audit_batches ALTER ${column} SET ${change}`);
    }
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
