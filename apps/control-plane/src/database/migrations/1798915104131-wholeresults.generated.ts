import type { MigrationInterface, QueryRunner } from 'typeorm';

export class WholeResults1798915104131 implements MigrationInterface {
  readonly name = 'WholeResults1798915104131';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP INDEX "public"."IDX_a4479fceb5d5dc0db299082fd4"`);
    await runner.query(`ALTER TABLE "whole_results" DROP CONSTRAINT "CHK_c67c2f4a5015827de28006a5a3"`);
    await runner.query(`ALTER TABLE "whole_results" DROP COLUMN "org_id"`);
    await runner.query(`ALTER TABLE "whole_results" DROP COLUMN "text"`);
    await runner.query(`ALTER TABLE "whole_results" DROP CONSTRAINT "PK_9464a02edd643e14454fd616e38"`);
    await runner.query(`ALTER TABLE "whole_results" DROP COLUMN "id"`);
    await runner.query(`ALTER TABLE "whole_results" ADD "sealed_text" bytea`);
    await runner.query(`ALTER TABLE "whole_results" ADD "clear_text" text`);
    await runner.query(`ALTER TABLE "whole_results" ADD CONSTRAINT "PK_a4479fceb5d5dc0db299082fd4d" PRIMARY KEY ("run_id", "position")`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
