import { Injectable } from '@nestjs/common';
import { type Budget, GangwayError } from '#contracts';
import { Lifecycle, parse } from '#server';
import { Database } from '../../platform/database/database.ts';
import { sweep, sweepWith } from '../../platform/database/sweep.ts';
import { type Page, readPage } from '../../platform/graphql/pages.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { spent } from './audit-sql.ts';
import { addToSpendSql } from './spend.store.ts';
import {
  dayHours,
  hourMs,
  hoursOf,
  keyedSpanHours,
  rankCursor,
  spansCovering,
  totalSpanHours,
  unspreadHours,
} from './usage-spans.ts';
import { nameOfUser } from './usage-sql.ts';
import { usageDimensions } from './usage.entity.ts';
import type {
  UsageArgs,
  UsageByArgs,
  UsageOverTimeArgs,
  UsagePoint,
  UsageRow,
  UsageType,
} from './usage.types.ts';

/** A budget reads the sums of its whole period. */
const keptAtLeastMs = 32 * dayHours * hourMs;

const sums = ['calls', 'errors', 'refusals', 'total_ms', 'model_steps', ...spent];

const today = `floor(date_part('epoch', now()) / 86400)::integer * ${dayHours}`;

/** Adds each row of a query to the spans of these lengths that hold its `hour`. */
const addSumsSql = (from: string, lengths: string): string => `
  INSERT INTO usage (org_id, project_id, dimension, hours, start, key, max_ms, ${sums.join()})
  SELECT org_id, project_id, dimension, hours, hour - hour % coalesce(nullif(hours, ${unspreadHours}), ${dayHours}),
    key COLLATE "C", coalesce(max(max_ms), 0), ${sums.map((sum) => `coalesce(sum(${sum}), 0)`).join()}
  FROM (SELECT *, unnest(${lengths}) AS hours FROM ${from}) spans
  GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY 1, 2, 3, 4, 5, 6
  ON CONFLICT (project_id, dimension, hours, start, key) DO UPDATE
  SET max_ms = greatest(usage.max_ms, excluded.max_ms),
    ${sums.map((sum) => `${sum} = usage.${sum} + excluded.${sum}`).join()}`;

/** The part of the filing statement that adds its `filed` records to `usage` and `spend`. */
export const addToUsageSql = `alike AS (
    SELECT org_id, project_id, floor(date_part('epoch', at) / 3600)::integer AS hour, connector, customer, user_id,
      -- A call with no decision named no tool that the caller has, and may have named anything.
      CASE WHEN ran OR refused AND decision IS NOT NULL THEN target END AS tool,
      CASE WHEN type = 'model' THEN target END AS model,
      count(*) FILTER (WHERE ran)::integer AS calls,
      count(*) FILTER (WHERE ran AND outcome NOT IN ('ok', 'cancelled'))::integer AS errors,
      count(*) FILTER (WHERE refused)::integer AS refusals,
      sum(duration_ms::float8) FILTER (WHERE ran) AS total_ms, max(duration_ms) FILTER (WHERE ran) AS max_ms,
      count(*) FILTER (WHERE type = 'model')::integer AS model_steps,
      ${spent.map((column) => `sum(${column}::float8) AS ${column}`).join()}
    FROM filed GROUP BY 1, 2, 3, 4, 5, 6, 7, 8
  ), hourly AS (
    SELECT org_id, project_id, dimension, key, hour, max(max_ms) AS max_ms,
      ${sums.map((sum) => `sum(${sum})::float8 AS ${sum}`).join()}
    FROM alike, LATERAL (VALUES ('total', ''), ('connector', connector), ('customer', customer),
      ('user', user_id::text), ('tool', tool), ('model', model)) keys (dimension, key)
    WHERE key IS NOT NULL GROUP BY 1, 2, 3, 4, 5
  ), summed AS (
    ${addSumsSql(
      'hourly',
      `CASE WHEN dimension = 'total' THEN ARRAY[${totalSpanHours.join()}]
        WHEN hour >= (SELECT ${today}) THEN ARRAY[${unspreadHours}] ELSE ARRAY[${keyedSpanHours.join()}] END`,
    )}
  ), ${addToSpendSql('filed')}`;

const isDue = `hours = ${unspreadHours} AND start < ${today}`;

const findUnspread = `
  SELECT id, dimension AS by FROM projects, unnest(:usageDimensions::text[]) wanted (dimension)
  WHERE EXISTS (SELECT FROM usage WHERE project_id = projects.id AND usage.dimension = wanted.dimension AND ${isDue} OFFSET 0)`;

/** The lock keeps sums from slipping in behind the project's deletion. */
const unspread = `SELECT ctid FROM usage doomed
  WHERE project_id = (SELECT id FROM projects WHERE id = :id FOR KEY SHARE) AND dimension = :by AND ${isDue}`;

const spreadSql = (batch: string): string => `
  WITH days AS (
    DELETE FROM usage WHERE ctid = ANY (ARRAY(${batch}))
    RETURNING org_id, project_id, dimension, key, start AS hour, max_ms, ${sums.join()}
  ), summed AS (${addSumsSql('days', `ARRAY[${keyedSpanHours.join()}]`)}) SELECT true FROM days`;

const measures = [
  ...['calls', 'errors', 'refusals', 'model_steps', ...spent].map(
    (sum) => `coalesce(sum(${sum}), 0) AS ${sum}`,
  ),
  'sum(total_ms) / nullif(sum(calls), 0) AS mean_latency_ms',
  'max(max_ms) FILTER (WHERE calls > 0) AS max_latency_ms',
].join();

const rankings: Record<UsageByArgs['orderBy'], string> = {
  calls: 'sum(calls)',
  errors: 'sum(errors)',
  refusals: 'sum(refusals)',
  latency: 'coalesce(sum(total_ms) / nullif(sum(calls), 0), 0)',
  tokens: 'sum(input_tokens + output_tokens)',
  cost: 'sum(cost)',
};

const unspreadDay = (which: 'min' | 'max'): string => `(SELECT ${which}(start) FROM usage
  WHERE project_id = :id AND dimension = :by AND hours = ${unspreadHours} AND start >= :from AND start < :to)`;

/**
 * The spans, and then the days that are not spread yet, which `unnest` gives no `hours`.
 * OFFSET 0 keeps each a range of the index, whatever the planner believes of the table.
 */
const rows = (condition = ''): string =>
  `unnest(:hours::smallint[], :starts::integer[] ||
     ARRAY(SELECT generate_series(${unspreadDay('min')}, ${unspreadDay('max')}, ${dayHours}))) span (hours, start),
   LATERAL (SELECT * FROM usage WHERE project_id = :id AND dimension = :by
     AND hours = coalesce(span.hours, ${unspreadHours}) AND start = span.start ${condition} OFFSET 0) usage`;

/** The values that `rows` takes for a range of hours. */
function spanValues(from: number, to: number, lengths?: number[]): object {
  const spans = spansCovering(from, to, lengths);
  return {
    from,
    to,
    hours: spans.map(({ hours }) => hours),
    starts: spans.map(({ start }) => start),
  };
}

/** Sums of audit records, so that no report has to read the records themselves. */
@Injectable()
export class UsageStore {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {}

  async total({ id }: ProjectRef, args: UsageArgs): Promise<UsageType> {
    const [total] = await this.database.query<UsageType>(
      `SELECT ${measures} FROM usage WHERE project_id = :id AND dimension = 'total'
       AND hours = ${dayHours} AND start >= :from AND start < :to`,
      { id, ...hoursOf(args, dayHours) },
    );
    return total!;
  }

  by({ id }: ProjectRef, args: UsageByArgs): Promise<Page<UsageRow>> {
    const { from, to } = hoursOf(args, dayHours);
    const spans = spanValues(from, to);
    return readPage<UsageRow & { rank: number }>(
      args,
      ({ rank }) => String(rank),
      (limit, after = '0') =>
        // Ranking by one measure and summing the rest for one page halves the time for many users.
        this.database.query(
          `SELECT key, ${args.by === 'user' ? nameOfUser('key') : 'key'} AS label, sums.*,
             :after + row_number() OVER (ORDER BY score DESC, key) AS rank
           FROM (SELECT key, ${rankings[args.orderBy]} AS score FROM ${rows()}
                 GROUP BY key ORDER BY score DESC, key LIMIT :limit OFFSET :after) top,
             LATERAL (SELECT ${measures} FROM ${rows('AND key = top.key')}) sums
           ORDER BY rank`,
          {
            id,
            by: args.by,
            ...spans,
            limit,
            ...parse(rankCursor, { after }),
          },
        ),
    );
  }

  /** Who has used how much of a budget in a period, the most first. */
  against(
    id: string,
    { per, tokens }: Budget,
    period: { from: Date; to: Date },
    { key, limit }: { key?: string; limit?: number },
  ): Promise<{ key: string; label: string; used: number }[]> {
    const by = per === 'project' ? 'total' : per;
    const lengths = by === 'total' ? [dayHours] : keyedSpanHours;
    const spans = spanValues(+period.from / hourMs, +period.to / hourMs, lengths);
    return this.database.prepared(
      `SELECT key, ${by === 'user' ? nameOfUser('key') : 'key'} AS label, used FROM (
         SELECT key, ${rankings[tokens ? 'tokens' : 'cost']} AS used FROM ${rows(key === undefined ? '' : 'AND key = :key')}
         GROUP BY key ORDER BY used DESC, key LIMIT :limit) top WHERE used > 0 ORDER BY used DESC, key`,
      { id, by, key, limit, ...spans },
    );
  }

  overTime({ id }: ProjectRef, args: UsageOverTimeArgs): Promise<UsagePoint[]> {
    const { by, key, interval } = args;
    if ((by == null) !== (key == null) || (by && interval !== 'day')) {
      throw new GangwayError(
        'invalid_request',
        'Give `by` and `key` together, and only with the interval `day`.',
      );
    }
    const step = interval === 'day' ? dayHours : 1;
    return this.database.query(
      `SELECT to_timestamp(point * 3600.0) AS start, sums.*
       FROM generate_series(:from::integer, :to::integer - 1, :step::integer) point, LATERAL (
         SELECT ${measures} FROM usage
         WHERE project_id = :id AND dimension = :by AND key = :key AND hours IN (:step, ${unspreadHours}) AND start = point) sums
       ORDER BY point`,
      { id, by: by ?? 'total', key: key ?? '', step, ...hoursOf(args, step) },
    );
  }

  /** Moves the sums of days that have ended into their spans. Reports read the same before and after. */
  async spread(): Promise<void> {
    const { database, lifecycle } = this;
    for (const due of await database.query<object>(findUnspread, { usageDimensions })) {
      if (lifecycle.stopping.aborted) return;
      await sweepWith({ database, lifecycle }, spreadSql, unspread, due);
    }
  }

  deleteBefore(orgId: string, cutoff: Date): Promise<void> {
    const { database, lifecycle } = this;
    return sweep(
      { database, lifecycle },
      'usage',
      'SELECT ctid FROM usage doomed WHERE org_id = :orgId AND start < :hour AND start + hours <= :hour',
      { orgId, hour: Math.floor(Math.min(+cutoff, Date.now() - keptAtLeastMs) / hourMs) },
    );
  }
}
