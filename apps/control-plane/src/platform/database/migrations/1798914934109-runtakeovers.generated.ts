import type { MigrationInterface, QueryRunner } from 'typeorm';

export class RunTakeovers1798914934109 implements MigrationInterface {
  readonly name = 'RunTakeovers1798914934109';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE "runs" ADD "takeovers" integer NOT NULL DEFAULT '0'`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
