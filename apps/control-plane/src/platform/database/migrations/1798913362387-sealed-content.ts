import type { MigrationInterface, QueryRunner } from 'typeorm';

const content = [
  ['conversations', 'title'],
  ['runs', 'input'],
  ['run_writes', 'entries'],
  ['cards', 'request'],
  ['cards', 'content'],
  ['memories', 'text'],
];
const digests = [
  ['runs', 'key'],
  ['cards', 'fingerprint'],
];

/**
 * It rewrites no row, so it is quick at any size. The old columns are renamed so that a control plane
 * of 0.1.0 that is still running fails: it would take a sealed journal for an empty one, and repeat its calls.
 */
export class SealedContent1798913362387 implements MigrationInterface {
  readonly name = 'SealedContent1798913362387';

  async up(runner: QueryRunner): Promise<void> {
    for (const [table, column] of content) {
      await runner.query(`ALTER TABLE ${table} RENAME "${column}" TO clear_${column}`);
      await runner.query(
        `ALTER TABLE ${table} ALTER clear_${column} DROP NOT NULL, ADD sealed_${column} bytea`,
      );
    }
    await runner.query('ALTER TABLE conversations ALTER updated_at DROP NOT NULL');
    await runner.query(
      'CREATE TABLE content_conversions (name text PRIMARY KEY, after text[] NOT NULL)',
    );
    for (const [table, column] of [...content, ...digests]) {
      await runner.query(
        `INSERT INTO content_conversions SELECT '${table}.${column}', '{}' WHERE EXISTS (SELECT FROM ${table})`,
      );
    }
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
