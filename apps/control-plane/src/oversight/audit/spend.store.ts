import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Lifecycle, parse } from '#server';
import { Database } from '../../platform/database/database.ts';
import { sweep } from '../../platform/database/sweep.ts';
import { type Page, readPage } from '../../platform/graphql/pages.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import {
  type SpendArgs,
  type SpendDimension,
  spendDimensions,
  type SpendRow,
} from './spend.types.ts';
import { dayHours, hourMs, hoursOf, rankCursor, type TimeRange } from './usage-spans.ts';
import { spent } from './audit-sql.ts';
import { nameOfUser } from './usage-sql.ts';

const sums = ['model_steps', 'unpriced_steps', ...spent];

/** The part of a statement that adds the model steps among these records to `spend`. */
export const addToSpendSql = (records: string): string => `spending AS (
    INSERT INTO spend (project_id, day, user_id, customer, agent, model, org_id, names, ${sums.join()})
    SELECT project_id, floor(date_part('epoch', at) / 86400), user_id, coalesce(customer, ''), coalesce(agent, ''),
      target, org_id, left(min(encode(sha256(convert_to(ROW(customer, agent, target)::text, 'UTF8')), 'hex')), 32)::uuid,
      count(*), count(*) FILTER (WHERE cost IS NULL AND input_tokens IS NOT NULL),
      ${spent.map((column) => `coalesce(sum(${column}), 0)`).join()}
    FROM ${records} WHERE type = 'model' GROUP BY 1, 2, 3, 4, 5, 6, 7 ORDER BY 1, 2, 3, 8
    ON CONFLICT (project_id, day, user_id, names) DO UPDATE
    SET ${sums.map((sum) => `${sum} = spend.${sum} + excluded.${sum}`).join()}
  )`;

export const dimensions = z
  .array(z.enum(spendDimensions))
  .max(2, 'Give at most two')
  .refine((by) => new Set(by).size === by.length, 'Give each only once');

const columnOf = (by: SpendDimension): string => (by === 'user' ? 'user_id' : by);

const shown: Partial<Record<SpendDimension, string>> = {
  user: `${nameOfUser('sums.user_id')} AS "user", user_id`,
  day: `to_char(date '1970-01-01' + day, 'YYYY-MM-DD') AS day`,
};

/** What models have cost, by day. */
@Injectable()
export class SpendStore {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {}

  page(project: ProjectRef, args: SpendArgs): Promise<Page<SpendRow>> {
    const { by } = parse(z.object({ by: dimensions }), args);
    return readPage<SpendRow & { rank: number }>(
      args,
      ({ rank }) => String(rank),
      async (limit, cursor = '0') => {
        const { after } = parse(rankCursor, { after: cursor });
        const rows = await this.rows(project, by, args, { limit, after });
        return rows.map((row, index) => ({ ...row, rank: after + index + 1 }));
      },
    );
  }

  /** Days come in order, and otherwise the dearest first. */
  rows(
    { id }: ProjectRef,
    by: SpendDimension[],
    range: TimeRange,
    { limit, after = 0 }: { limit?: number; after?: number } = {},
  ): Promise<SpendRow[]> {
    const { from, to } = hoursOf(range, dayHours);
    const keys = by.map(columnOf);
    const ranking = ['cost DESC', 'input_tokens + output_tokens DESC', ...keys];
    const order = [...keys.filter((key) => key === 'day').map((key) => `sums.${key}`), ...ranking];
    return this.database.query(
      `SELECT ${[...by.map((one) => shown[one] ?? one), ...sums].join()} FROM (
         SELECT * FROM (
           SELECT ${[...keys, ...sums.map((sum) => `coalesce(sum(${sum}), 0) AS ${sum}`)].join()} FROM spend
           WHERE project_id = :id AND day >= :from AND day < :to GROUP BY (${keys.join()})) sums
         ORDER BY ${order.join()} LIMIT :limit OFFSET :after) sums
       ORDER BY ${order.join()}`,
      { id, from: from / dayHours, to: to / dayHours, limit, after },
    );
  }

  deleteBefore(orgId: string, cutoff: Date): Promise<void> {
    const { database, lifecycle } = this;
    const old = 'SELECT ctid FROM spend doomed WHERE org_id = :orgId AND day < :day';
    const day = Math.floor(cutoff.getTime() / hourMs / dayHours);
    return sweep({ database, lifecycle }, 'spend', old, { orgId, day });
  }
}
