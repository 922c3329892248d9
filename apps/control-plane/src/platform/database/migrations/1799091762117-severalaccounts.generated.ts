import type { MigrationInterface, QueryRunner } from 'typeorm';

export class SeveralAccounts1799091762117 implements MigrationInterface {
  readonly name = 'SeveralAccounts1799091762117';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE "grants" ADD "subject" text`);
    await runner.query(`ALTER TABLE "grants" ADD "name" text`);
    await runner.query(`ALTER TABLE "grants" ADD "added_at" TIMESTAMP WITH TIME ZONE`);
    await runner.query(`ALTER TABLE "grants" ADD "chosen_at" TIMESTAMP WITH TIME ZONE`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
