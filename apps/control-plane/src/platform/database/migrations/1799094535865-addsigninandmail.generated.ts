import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddSignInAndMail1799094535865 implements MigrationInterface {
  readonly name = 'AddSignInAndMail1799094535865';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "sso_requirements" ("org_id" uuid NOT NULL, "token_hash" text NOT NULL, "holder_id" uuid, CONSTRAINT "UQ_be6087492b3f30b945b27bab460" UNIQUE ("token_hash"), CONSTRAINT "PK_47474091b4d0d63370dad78cc38" PRIMARY KEY ("org_id"))`);
    await runner.query(`CREATE INDEX "IDX_c8d63251712e88a531d4aa740b" ON "sso_requirements"  ("holder_id") `);
    await runner.query(`CREATE TABLE "sso_trials" ("id" uuid NOT NULL, "org_id" uuid NOT NULL, "user_id" uuid NOT NULL, "issuer" text NOT NULL, "client_id" text NOT NULL, "client_secret" text NOT NULL, "scopes" text array NOT NULL, "domains" text array NOT NULL, "groups_claim" text NOT NULL, "sign_in_hours" integer NOT NULL, "outcome" jsonb, "created_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(), CONSTRAINT "CHK_a6d14970d9893fcd2cc73200fc" CHECK ("client_secret" LIKE 'gw1.%'), CONSTRAINT "PK_33ef012545114eae60cf7c21f81" PRIMARY KEY ("id"))`);
    await runner.query(`CREATE UNIQUE INDEX "IDX_d6c00c89cf9ff83edcd847a1ad" ON "sso_trials"  ("user_id") `);
    await runner.query(`ALTER TABLE "sessions" ADD "browser" text`);
    await runner.query(`ALTER TABLE "sessions" ADD "address" text`);
    await runner.query(`ALTER TABLE "sign_in_links" ADD "own" boolean NOT NULL DEFAULT false`);
    await runner.query(`ALTER TABLE "sign_in_links" DROP CONSTRAINT "PK_35646de82c2b76d041ffdef1ccf"`);
    await runner.query(`ALTER TABLE "sign_in_links" ADD CONSTRAINT "PK_ed9045296997c9221ae668c6544" PRIMARY KEY ("user_id", "own")`);
    await runner.query(`ALTER TABLE "sign_in_links" ADD "mail" text`);
    await runner.query(`ALTER TABLE "sign_in_links" ADD "mail_at" TIMESTAMP WITH TIME ZONE`);
    await runner.query(`ALTER TABLE "sso_requirements" ADD CONSTRAINT "FK_47474091b4d0d63370dad78cc38" FOREIGN KEY ("org_id") REFERENCES "organisations"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "sso_requirements" ADD CONSTRAINT "FK_c8d63251712e88a531d4aa740b6" FOREIGN KEY ("holder_id") REFERENCES "users"("id") ON DELETE SET NULL ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "sso_trials" ADD CONSTRAINT "FK_d6c00c89cf9ff83edcd847a1ad2" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
