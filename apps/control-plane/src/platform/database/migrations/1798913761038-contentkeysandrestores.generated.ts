import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ContentKeysAndRestores1798913761038 implements MigrationInterface {
  readonly name = 'ContentKeysAndRestores1798913761038';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "content_keys" ("name" text NOT NULL, CONSTRAINT "PK_0146393514bc88fcfa874932cf3" PRIMARY KEY ("name"))`);
    await runner.query(`CREATE TABLE "digest_keys" ("id" uuid NOT NULL, "org_id" uuid NOT NULL, "key" text NOT NULL, CONSTRAINT "CHK_5ea04f080d0f2658ad611f1a49" CHECK ("key" LIKE 'gw1.%'), CONSTRAINT "PK_3d9cef1a122fbcc36a763241f4f" PRIMARY KEY ("id"))`);
    await runner.query(`CREATE TABLE "database_mark" ("id" boolean NOT NULL, "home" text NOT NULL, "server_started_at" TIMESTAMP WITH TIME ZONE NOT NULL, "seen_at" TIMESTAMP WITH TIME ZONE NOT NULL, "restored_at" TIMESTAMP WITH TIME ZONE, CONSTRAINT "PK_fec54bb5a375986ada5476eb0ca" PRIMARY KEY ("id"))`);
    await runner.query(`ALTER TABLE "runs" ADD "fault" text`);
    await runner.query(`ALTER TABLE "digest_keys" ADD CONSTRAINT "FK_3d9cef1a122fbcc36a763241f4f" FOREIGN KEY ("id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
