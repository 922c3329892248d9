import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddDocuments1799093016588 implements MigrationInterface {
  readonly name = 'AddDocuments1799093016588';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "documents" ("project_id" uuid NOT NULL, "id" text NOT NULL, "org_id" uuid NOT NULL, "gzip" bytea NOT NULL, "stored_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(), CONSTRAINT "PK_3c97877d1d262a6ffdfefe48d9a" PRIMARY KEY ("project_id", "id"))`);
    await runner.query(`ALTER TABLE "documents" ADD CONSTRAINT "FK_e156b298c20873e14c362e789bf" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
