import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AuditArguments1799093185503 implements MigrationInterface {
  readonly name = 'AuditArguments1799093185503';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP INDEX "public"."IDX_eeae42577a84399ce073fb8102"`);
    await runner.query(`DROP INDEX "public"."IDX_f99d4511fac1ac70521a5b366e"`);
    await runner.query(`DROP INDEX "public"."IDX_981b57390116b739ed0244ad33"`);
    await runner.query(`DROP INDEX "public"."IDX_225a40b80031dad33badc6cc31"`);
    await runner.query(`DROP INDEX "public"."IDX_645cabcfe60471363982c1faba"`);
    await runner.query(`DROP INDEX "public"."IDX_b9edc2a4888fc67a990488ea7b"`);
    await runner.query(`CREATE TABLE "audit_arguments" ("org_id" uuid NOT NULL, "at" TIMESTAMP(3) WITH TIME ZONE NOT NULL, "id" uuid NOT NULL, "project_id" uuid NOT NULL, "user_id" uuid NOT NULL, "sealed_arguments" bytea, "clear_arguments" text, "words" bigint array NOT NULL, CONSTRAINT "PK_d916d0af7b446be969380d216a4" PRIMARY KEY ("org_id", "at", "id"))`);
    await runner.query(`CREATE INDEX "IDX_a0bfb18ed13ac7f12eb1430ccc" ON "audit_arguments"  ("project_id") `);
    await runner.query(`CREATE INDEX "IDX_7c995a2528c22075f3fa3e0c65" ON "audit_arguments"  ("user_id") `);
    await runner.query(`CREATE INDEX "IDX_ac3fd3071dc8f5a1a509451fac" ON "audit_arguments" USING gin ("words") `);
    await runner.query(`CREATE TABLE "audit_keys" ("id" uuid NOT NULL, "org_id" uuid NOT NULL, "key" text NOT NULL, CONSTRAINT "CHK_598b34ee928b98b4457d8f15bb" CHECK ("key" LIKE 'gw1.%'), CONSTRAINT "PK_a023e7f5d7e073414aac3324416" PRIMARY KEY ("id"))`);
    await runner.query(`ALTER TABLE "audit_records" ADD "account" text`);
    await runner.query(`ALTER TABLE "audit_records" ADD "call_id" uuid`);
    await runner.query(`ALTER TABLE "audit_batches" ADD "arguments" text`);
    await runner.query(`CREATE INDEX "IDX_7e46668c6f2e14391b0ab8163f" ON "audit_records"  ("call_id") WHERE call_id IS NOT NULL`);
    await runner.query(`CREATE INDEX "IDX_3162dcc5793e579fbfa90a73f0" ON "audit_records"  ("org_id", "approved_by") WHERE approved_by IS NOT NULL`);
    await runner.query(`CREATE INDEX "IDX_70fce2f0ff537e94565dfe38d0" ON "audit_records"  ("org_id", "account") WHERE account IS NOT NULL`);
    await runner.query(`CREATE INDEX "IDX_64433e42bcecd023a494b3b911" ON "audit_records"  ("org_id", "action") WHERE action IS NOT NULL`);
    await runner.query(`CREATE INDEX "IDX_04e899e87e730cfa5193ab0f34" ON "audit_records"  ("org_id", "actor") `);
    await runner.query(`CREATE INDEX "IDX_c832d61fcd5994c6ab32dc1db5" ON "audit_records"  ("org_id", "client") WHERE client IS NOT NULL`);
    await runner.query(`CREATE INDEX "IDX_01353a24aed51cbf0479e66de4" ON "audit_records"  ("org_id", "customer") WHERE customer IS NOT NULL`);
    await runner.query(`CREATE INDEX "IDX_115d1f1a83a9d55cdaf1bd9ca5" ON "audit_records"  ("org_id", "connector") WHERE connector IS NOT NULL`);
    await runner.query(`CREATE INDEX "IDX_b159a6d37ca8f627ab6801af92" ON "audit_records"  ("org_id", "agent") `);
    await runner.query(`CREATE INDEX "IDX_ca7aee4d0e1ce51b7b8f3d8eb2" ON "audit_records"  ("org_id", "target") `);
    await runner.query(`ALTER TABLE "audit_arguments" ADD CONSTRAINT "FK_a0bfb18ed13ac7f12eb1430ccc4" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "audit_arguments" ADD CONSTRAINT "FK_7c995a2528c22075f3fa3e0c655" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
    await runner.query(`ALTER TABLE "audit_keys" ADD CONSTRAINT "FK_a023e7f5d7e073414aac3324416" FOREIGN KEY ("id") REFERENCES "organisations"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
