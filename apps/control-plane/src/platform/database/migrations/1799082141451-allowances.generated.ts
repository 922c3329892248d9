import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Allowances1799082141451 implements MigrationInterface {
  readonly name = 'Allowances1799082141451';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "allowances" ("id" uuid NOT NULL DEFAULT gen_random_uuid(), "org_id" uuid NOT NULL, "project_id" uuid NOT NULL, "user_id" uuid NOT NULL, "run_id" uuid, "account_id" uuid, "connector" text, "path" text, "source" text, "version" text NOT NULL, "created_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(), CONSTRAINT "PK_3731e781e7c4e932ba4d4213ac1" PRIMARY KEY ("id"))`);
    await runner.query(`CREATE INDEX "IDX_cd67dc35893329d90c20498b7d" ON "allowances"  ("user_id") `);
    await runner.query(`CREATE INDEX "IDX_259c317edf467a3876e6c00a5c" ON "allowances"  ("run_id") `);
    await runner.query(`CREATE INDEX "IDX_1f82d74cf2503326e31df67feb" ON "allowances"  ("project_id", "connector") `);
    await runner.query(`ALTER TABLE "allowances" ADD CONSTRAINT "FK_1c5af174951264d43e58af86faa" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "allowances" ADD CONSTRAINT "FK_cd67dc35893329d90c20498b7d8" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "allowances" ADD CONSTRAINT "FK_259c317edf467a3876e6c00a5c7" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
