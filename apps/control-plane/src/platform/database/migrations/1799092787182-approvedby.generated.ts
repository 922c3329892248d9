import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ApprovedBy1799092787182 implements MigrationInterface {
  readonly name = 'ApprovedBy1799092787182';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE "audit_records" ADD "approved_by" text`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
