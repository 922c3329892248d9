import type { MigrationInterface, QueryRunner } from 'typeorm';

export class TurnVersions1799084739030 implements MigrationInterface {
  readonly name = 'TurnVersions1799084739030';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE "runs" ADD "parent" integer`);
    await runner.query(`ALTER TABLE "runs" ADD "replaces" integer`);
    await runner.query(`ALTER TABLE "runs" ADD "posted_as" text`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
