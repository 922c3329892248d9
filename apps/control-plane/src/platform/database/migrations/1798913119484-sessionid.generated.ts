import type { MigrationInterface, QueryRunner } from 'typeorm';

export class SessionId1798913119484 implements MigrationInterface {
  readonly name = 'SessionId1798913119484';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE "sessions" ADD "id" uuid NOT NULL DEFAULT gen_random_uuid()`);
    await runner.query(`ALTER TABLE "sessions" ADD CONSTRAINT "UQ_3238ef96f18b355b671619111bc" UNIQUE ("id")`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
