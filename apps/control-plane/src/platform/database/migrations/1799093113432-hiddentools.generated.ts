import type { MigrationInterface, QueryRunner } from 'typeorm';

export class HiddenTools1799093113432 implements MigrationInterface {
  readonly name = 'HiddenTools1799093113432';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "hidden_tools" ("project_id" uuid NOT NULL, "slug" text NOT NULL, "name" text NOT NULL, "org_id" uuid NOT NULL, CONSTRAINT "PK_fce8926fc7d7dbae6c01d990a89" PRIMARY KEY ("project_id", "slug", "name"))`);
    await runner.query(`ALTER TABLE "hidden_tools" ADD CONSTRAINT "FK_5718ed099fc9431bf04191d2c41" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
