import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Links1799091976680 implements MigrationInterface {
  readonly name = 'Links1799091976680';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "approval_links" ("secret_hash" text NOT NULL, "card_id" uuid NOT NULL, "subject" text NOT NULL, "return_url" text, "expires_at" TIMESTAMP WITH TIME ZONE NOT NULL, CONSTRAINT "PK_8f76221f5a2f147064abc9a9b1a" PRIMARY KEY ("secret_hash"))`);
    await runner.query(`CREATE INDEX "IDX_6886b544a18f5a9e778608c8a0" ON "approval_links"  ("card_id") `);
    await runner.query(`ALTER TABLE "consents" ADD "by_link" boolean NOT NULL DEFAULT false`);
    await runner.query(`ALTER TABLE "consents" ADD "return_url" text`);
    await runner.query(`ALTER TABLE "consents" ADD "code_hash" text`);
    await runner.query(`ALTER TABLE "consents" ADD CONSTRAINT "UQ_5286f0aabdaab07b3f9336bb93f" UNIQUE ("code_hash")`);
    await runner.query(`ALTER TABLE "consents" ADD "held_grant" text`);
    await runner.query(`ALTER TABLE "consents" ADD CONSTRAINT "CHK_307715f1871f9d77ea62cddca5" CHECK ("held_grant" LIKE 'gw1.%')`);
    await runner.query(`ALTER TABLE "approval_links" ADD CONSTRAINT "FK_6886b544a18f5a9e778608c8a0b" FOREIGN KEY ("card_id") REFERENCES "cards"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
