import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ModelSpending1798912838384 implements MigrationInterface {
  readonly name = 'ModelSpending1798912838384';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE "audit_records" ADD "cached_input_tokens" integer`);
    await runner.query(`ALTER TABLE "audit_records" ADD "cache_write_tokens" integer`);
    await runner.query(`ALTER TABLE "audit_records" ADD "cost" double precision`);
    await runner.query(`ALTER TABLE "audit_records" ADD "provider_model" text`);
    await runner.query(`ALTER TABLE "usage" ADD "cached_input_tokens" double precision NOT NULL DEFAULT '0'`);
    await runner.query(`ALTER TABLE "usage" ADD "cache_write_tokens" double precision NOT NULL DEFAULT '0'`);
    await runner.query(`ALTER TABLE "usage" ADD "cost" double precision NOT NULL DEFAULT '0'`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
