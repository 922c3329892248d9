import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Accounts1799081360320 implements MigrationInterface {
  readonly name = 'Accounts1799081360320';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE "audit_records" ADD "account_id" uuid`);
    await runner.query(`ALTER TABLE "cards" ADD "account_id" uuid`);
    await runner.query(`ALTER TABLE "listings" ADD "account_id" uuid`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
