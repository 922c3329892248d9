import type { MigrationInterface, QueryRunner } from 'typeorm';

export class McpClients1799092236767 implements MigrationInterface {
  readonly name = 'McpClients1799092236767';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "client_registrations" ("id" uuid NOT NULL DEFAULT gen_random_uuid(), "name" text NOT NULL, "redirect_uris" text array NOT NULL, "secret_hash" text, "used_at" TIMESTAMP WITH TIME ZONE, "created_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(), CONSTRAINT "PK_45335dd86edf5fb5de7bcee0a70" PRIMARY KEY ("id"))`);
    await runner.query(`CREATE INDEX "IDX_e446ed94cdeda3fca8981f8bad" ON "client_registrations"  ("created_at") WHERE used_at IS NULL`);
    await runner.query(`CREATE TABLE "client_requests" ("id" uuid NOT NULL DEFAULT gen_random_uuid(), "request" text NOT NULL, "created_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(), CONSTRAINT "PK_4f8aced5e46ad5959185d569d02" PRIMARY KEY ("id"))`);
    await runner.query(`CREATE INDEX "IDX_817da306fe826c503ae57e978c" ON "client_requests"  ("created_at") `);
    await runner.query(`CREATE TABLE "client_authorizations" ("id" uuid NOT NULL DEFAULT gen_random_uuid(), "org_id" uuid NOT NULL, "project_id" uuid NOT NULL, "member_id" uuid NOT NULL, "user_id" uuid NOT NULL, "server" text NOT NULL, "client_id" text NOT NULL, "client_name" text NOT NULL, "client_host" text NOT NULL, "redirect_uri" text NOT NULL, "challenge" text NOT NULL, "code_hash" text NOT NULL, "family_hash" text, "salt" text NOT NULL, "generation" integer NOT NULL DEFAULT '0', "rotations" TIMESTAMP WITH TIME ZONE array NOT NULL DEFAULT '{}', "expires_at" TIMESTAMP WITH TIME ZONE NOT NULL, "refreshed_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(), "created_at" TIMESTAMP(3) WITH TIME ZONE NOT NULL DEFAULT now(), CONSTRAINT "UQ_5817842a158e27a89e57156a0ac" UNIQUE ("code_hash"), CONSTRAINT "UQ_c1025b29fb6b8dfcd6013d8038e" UNIQUE ("family_hash"), CONSTRAINT "PK_3bbd782028bd99620ea12c84ffa" PRIMARY KEY ("id"))`);
    await runner.query(`CREATE INDEX "IDX_184b79989b9f717ded31c16c7f" ON "client_authorizations"  ("project_id") `);
    await runner.query(`CREATE INDEX "IDX_e6ceac6311aede7a94682aa220" ON "client_authorizations"  ("member_id") `);
    await runner.query(`CREATE INDEX "IDX_29f1d50f0c56521be9ef07fef2" ON "client_authorizations"  ("user_id") `);
    await runner.query(`CREATE INDEX "IDX_ab147d60bae46da42866db63cc" ON "client_authorizations"  ("client_id") `);
    await runner.query(`CREATE INDEX "IDX_a4c6bea52d9c8ee451507e717c" ON "client_authorizations"  ("org_id", "created_at") `);
    await runner.query(`ALTER TABLE "audit_records" ADD "client" text`);
    await runner.query(`ALTER TABLE "organisations" ADD "allowed_clients" text array`);
    await runner.query(`CREATE INDEX "IDX_b9edc2a4888fc67a990488ea7b" ON "audit_records"  ("org_id", "client", "at") WHERE client IS NOT NULL`);
    await runner.query(`ALTER TABLE "client_authorizations" ADD CONSTRAINT "FK_0a515670f7a7868f68da1ce49be" FOREIGN KEY ("org_id") REFERENCES "organisations"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "client_authorizations" ADD CONSTRAINT "FK_184b79989b9f717ded31c16c7fa" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "client_authorizations" ADD CONSTRAINT "FK_e6ceac6311aede7a94682aa2201" FOREIGN KEY ("member_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "client_authorizations" ADD CONSTRAINT "FK_29f1d50f0c56521be9ef07fef24" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
