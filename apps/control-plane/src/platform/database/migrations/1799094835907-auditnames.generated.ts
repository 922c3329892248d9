import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AuditNames1799094835907 implements MigrationInterface {
  readonly name = 'AuditNames1799094835907';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "audit_names" ("id" BIGSERIAL NOT NULL, "org_id" uuid NOT NULL, "project_id" uuid, "user_id" uuid, "tag" bigint NOT NULL, "at" TIMESTAMP WITH TIME ZONE NOT NULL, "field" text NOT NULL, "value" text NOT NULL, CONSTRAINT "PK_4803aa009252542f56e9983e349" PRIMARY KEY ("id"))`);
    await runner.query(`CREATE INDEX "IDX_0f0cdc1b0378d7d7a0bcd89a8e" ON "audit_names"  ("user_id") WHERE user_id IS NOT NULL`);
    await runner.query(`CREATE INDEX "IDX_22d2bd98c96d1b7010282d80a6" ON "audit_names"  ("org_id", "at") `);
    await runner.query(`CREATE INDEX "IDX_655c9e28730c7b56bc643f96ff" ON "audit_names"  ("tag") `);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
