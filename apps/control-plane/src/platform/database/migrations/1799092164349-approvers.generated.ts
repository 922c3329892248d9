import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Approvers1799092164349 implements MigrationInterface {
  readonly name = 'Approvers1799092164349';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE "cards" ADD "awaits" text array`);
    await runner.query(`ALTER TABLE "cards" ADD "awaits_host" boolean NOT NULL DEFAULT false`);
    await runner.query(`ALTER TABLE "runs" ADD "unattended" boolean NOT NULL DEFAULT false`);
    await runner.query(`ALTER TABLE "runs" ADD "kept_until" TIMESTAMP WITH TIME ZONE`);
    await runner.query(`CREATE INDEX "IDX_c6395369d5381d256dc9b864e2" ON "cards"  ("project_id", "expires_at") WHERE awaits IS NOT NULL AND NOT spent`);
    await runner.query(`CREATE INDEX "IDX_1b6533efbd3b878c00e195dfa9" ON "runs"  ("org_id") WHERE unattended AND status IN ('running', 'waiting')`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
