import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ServerInstructions1798912620063 implements MigrationInterface {
  readonly name = 'ServerInstructions1798912620063';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE "listing_contents" ADD "instructions" text`);
    await runner.query(`ALTER TABLE "listing_contents" ADD "instructions_accepted" boolean NOT NULL DEFAULT false`);
    await runner.query(`ALTER TABLE "catalogs" ADD "accepted_instructions" text`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
