import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Scim1799093670448 implements MigrationInterface {
  readonly name = 'Scim1799093670448';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "scim_users" ("user_id" uuid NOT NULL, "org_id" uuid NOT NULL, "user_name" text NOT NULL, "external_id" text, "emails" text array NOT NULL, "document" text NOT NULL, "deactivated_at" TIMESTAMP WITH TIME ZONE, "updated_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(), CONSTRAINT "PK_c3073abd55c09b51fb5873ef040" PRIMARY KEY ("user_id"))`);
    await runner.query(`CREATE INDEX "IDX_7281a5568be48e31efb2299b93" ON "scim_users"  ("org_id", "external_id") `);
    await runner.query(`CREATE UNIQUE INDEX "IDX_72362400289b560832567b52d2" ON "scim_users"  ("org_id", "user_name") `);
    await runner.query(`CREATE TABLE "scim_groups" ("id" uuid NOT NULL DEFAULT gen_random_uuid(), "org_id" uuid NOT NULL, "name" text NOT NULL, "external_id" text, "created_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(), "updated_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(), CONSTRAINT "PK_8bacda70f9d3c4028b3abe53874" PRIMARY KEY ("id"))`);
    await runner.query(`CREATE UNIQUE INDEX "IDX_cc50d8709f1b78e9a0c6920984" ON "scim_groups"  ("org_id", "name") `);
    await runner.query(`ALTER TABLE "users" ADD "directory_groups" text array NOT NULL DEFAULT '{}'`);
    await runner.query(`ALTER TABLE "scim_users" ADD CONSTRAINT "FK_c3073abd55c09b51fb5873ef040" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "scim_users" ADD CONSTRAINT "FK_9d78f0d4200c815ba5ae77fe77e" FOREIGN KEY ("org_id") REFERENCES "organisations"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "scim_groups" ADD CONSTRAINT "FK_b98f7edefbec79529f253057273" FOREIGN KEY ("org_id") REFERENCES "organisations"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
