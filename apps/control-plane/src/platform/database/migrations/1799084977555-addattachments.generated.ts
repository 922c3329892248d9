import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddAttachments1799084977555 implements MigrationInterface {
  readonly name = 'AddAttachments1799084977555';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "attachments" ("file_id" uuid NOT NULL, "run_id" uuid NOT NULL, "sealed_data" bytea, "clear_data" text, CONSTRAINT "PK_ae331f0b5f7e58b06e42dfce847" PRIMARY KEY ("file_id"))`);
    await runner.query(`CREATE INDEX "IDX_8085a2d3a97a5c160a42b32d5b" ON "attachments"  ("run_id") `);
    await runner.query(`ALTER TABLE "attachments" ADD CONSTRAINT "FK_8085a2d3a97a5c160a42b32d5b2" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
