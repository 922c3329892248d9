import type { MigrationInterface, QueryRunner } from 'typeorm';

const droppedLater = {
  actor: 'IDX_eeae42577a84399ce073fb8102',
  customer: 'IDX_f99d4511fac1ac70521a5b366e',
  connector: 'IDX_981b57390116b739ed0244ad33',
  agent: 'IDX_225a40b80031dad33badc6cc31',
  target: 'IDX_645cabcfe60471363982c1faba',
};

/**
 * The next migrations read and index all of `audit_records`, which would hold up a start for as long as
 * that takes. They get an empty table in its place, until `PartitionAudit` replaces that.
 */
export class SetAuditAside1799092236766 implements MigrationInterface {
  readonly name = 'SetAuditAside1799092236766';

  async up(runner: QueryRunner): Promise<void> {
    // They have run already.
    if (await runner.hasColumn('audit_records', 'client')) return;
    await runner.query('ALTER TABLE audit_records RENAME TO audit_unmoved');
    await runner.query('CREATE TABLE audit_records (LIKE audit_unmoved)');
    for (const [column, index] of Object.entries(droppedLater)) {
      await runner.query(`ALTER INDEX "${index}" RENAME TO audit_unmoved_${column}`);
      await runner.query(`CREATE INDEX "${index}" ON audit_records (${column})`);
    }
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
