import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddAttachmentParts1799105213492 implements MigrationInterface {
  readonly name = 'AddAttachmentParts1799105213492';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE "attachments" ADD "part" integer NOT NULL DEFAULT '0'`);
    await runner.query(`ALTER TABLE "attachments" DROP CONSTRAINT "PK_ae331f0b5f7e58b06e42dfce847"`);
    await runner.query(`ALTER TABLE "attachments" ADD CONSTRAINT "PK_1ba1891874918f4a1d85f07eaf4" PRIMARY KEY ("file_id", "part")`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
