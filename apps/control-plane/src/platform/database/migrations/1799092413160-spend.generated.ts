import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Spend1799092413160 implements MigrationInterface {
  readonly name = 'Spend1799092413160';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "spend" ("project_id" uuid NOT NULL, "day" integer NOT NULL, "user_id" uuid NOT NULL, "names" uuid NOT NULL, "customer" text NOT NULL, "agent" text NOT NULL, "model" text NOT NULL, "org_id" uuid NOT NULL, "model_steps" double precision NOT NULL, "unpriced_steps" double precision NOT NULL, "input_tokens" double precision NOT NULL, "cached_input_tokens" double precision NOT NULL, "cache_write_tokens" double precision NOT NULL, "output_tokens" double precision NOT NULL, "cost" double precision NOT NULL, CONSTRAINT "PK_3a5dcd0619a8e36013cd0d04a07" PRIMARY KEY ("project_id", "day", "user_id", "names"))`);
    await runner.query(`CREATE INDEX "IDX_1a56c9ef6b5b0693557f994d99" ON "spend"  ("org_id", "day") `);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
