import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Webhooks1799094182585 implements MigrationInterface {
  readonly name = 'Webhooks1799094182585';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "webhooks" ("id" uuid NOT NULL, "org_id" uuid NOT NULL, "project_id" uuid, "url" text NOT NULL, "events" text array NOT NULL, "with_arguments" boolean NOT NULL, "enabled" boolean NOT NULL, "secret" text NOT NULL, "old_secret" text, "old_secret_until" TIMESTAMP WITH TIME ZONE, "authorization_header" text, "failures" integer NOT NULL DEFAULT '0', "rest_until" TIMESTAMP WITH TIME ZONE, "created_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(), CONSTRAINT "CHK_5ef0b100342e11768796f5661c" CHECK ("secret" LIKE 'gw1.%'), CONSTRAINT "CHK_1b597545b2edbf456d4d77f928" CHECK ("old_secret" LIKE 'gw1.%'), CONSTRAINT "CHK_52518596c710ffdac3f6856d9c" CHECK ("authorization_header" LIKE 'gw1.%'), CONSTRAINT "PK_9e8795cfc899ab7bdaa831e8527" PRIMARY KEY ("id"))`);
    await runner.query(`CREATE INDEX "IDX_d15993f8952230f47d88d4d065" ON "webhooks"  ("org_id") `);
    await runner.query(`CREATE TABLE "webhook_deliveries" ("id" uuid NOT NULL DEFAULT gen_random_uuid(), "webhook_id" uuid NOT NULL, "type" text NOT NULL, "project_id" uuid, "user_id" uuid, "connector" text, "data" text, "record_keys" text array, "created_at" TIMESTAMP(3) WITH TIME ZONE NOT NULL DEFAULT now(), "due_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(), "attempts" integer NOT NULL DEFAULT '0', "attempted_at" TIMESTAMP WITH TIME ZONE, "outcome" text, "delivered_at" TIMESTAMP WITH TIME ZONE, CONSTRAINT "PK_535dd409947fb6d8fc6dfc0112a" PRIMARY KEY ("id"))`);
    await runner.query(`CREATE INDEX "IDX_ff6a6af2b5ceb2b23d07ec286d" ON "webhook_deliveries"  ("webhook_id", "created_at") `);
    await runner.query(`CREATE INDEX "IDX_1f250e2c5d0c79949246c0b8a7" ON "webhook_deliveries"  ("webhook_id", "attempts", "due_at") WHERE delivered_at IS NULL`);
    await runner.query(`ALTER TABLE "webhooks" ADD CONSTRAINT "FK_d15993f8952230f47d88d4d0653" FOREIGN KEY ("org_id") REFERENCES "organisations"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "webhooks" ADD CONSTRAINT "FK_8b545b4c86913152b9da6e04b08" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "FK_a0286aeb96db651efd1ae2966f2" FOREIGN KEY ("webhook_id") REFERENCES "webhooks"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
