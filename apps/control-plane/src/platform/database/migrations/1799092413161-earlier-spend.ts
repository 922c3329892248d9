import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Sums the model steps that were recorded before there was a table for it. It reads no other record. */
export class EarlierSpend1799092413161 implements MigrationInterface {
  readonly name = 'EarlierSpend1799092413161';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      INSERT INTO spend (project_id, day, user_id, customer, agent, model, org_id, names, model_steps,
        unpriced_steps, input_tokens, cached_input_tokens, cache_write_tokens, output_tokens, cost)
      SELECT project_id, floor(date_part('epoch', at) / 86400), user_id, coalesce(customer, ''), coalesce(agent, ''),
        target, org_id, gen_random_uuid(), count(*), count(*) FILTER (WHERE cost IS NULL AND input_tokens IS NOT NULL),
        coalesce(sum(input_tokens), 0), coalesce(sum(cached_input_tokens), 0), coalesce(sum(cache_write_tokens), 0),
        coalesce(sum(output_tokens), 0), coalesce(sum(cost), 0)
      FROM audit_records WHERE type = 'model' GROUP BY 1, 2, 3, 4, 5, 6, 7`);
  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
