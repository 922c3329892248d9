import type { MigrationInterface, QueryRunner } from 'typeorm';

export class WholeResults1798915104131 implements MigrationInterface {
  readonly name = 'WholeResults1798915104131';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE "whole_results" ("run_id" uuid NOT NULL, "position" text NOT NULL, "sealed_text" bytea, "clear_text" text, CONSTRAINT "PK_a4479fceb5d5dc0db299082fd4d" PRIMARY KEY ("run_id", "position"))`);
    await runner.query(`ALTER TABLE "whole_results" ADD CONSTRAINT "FK_1018578ef08a787adb57bf2756b" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE NO ACTION`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
