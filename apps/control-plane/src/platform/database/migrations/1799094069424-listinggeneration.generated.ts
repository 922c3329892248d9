import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ListingGeneration1799094069424 implements MigrationInterface {
  readonly name = 'ListingGeneration1799094069424';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE "listings" RENAME COLUMN "epoch" TO "generation"`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
