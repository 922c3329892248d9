import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ConversationSearch1799085669916 implements MigrationInterface {
  readonly name = 'ConversationSearch1799085669916';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE "conversations" ADD "pinned" boolean NOT NULL DEFAULT false`);
    await runner.query(`ALTER TABLE "conversations" ADD "title_words" bigint array`);
    await runner.query(`ALTER TABLE "conversations" ADD "words" bigint array`);
    await runner.query(`ALTER TABLE "conversations" ADD "indexed_turns" integer NOT NULL DEFAULT '0'`);
    await runner.query(`ALTER TABLE "conversations" ADD "indexed_writes" integer NOT NULL DEFAULT '0'`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
