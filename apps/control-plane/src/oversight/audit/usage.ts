import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError } from '#contracts';
import { parse } from '#server';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { Database } from '../../platform/database/database.ts';
import { type Page, readPage } from '../../platform/graphql/pages.ts';
import { AuditFiling, spent, userLabel } from './audit-filing.ts';
import { pointInTime } from './audit-search.ts';
import { dayHours, hourMs, spansCovering } from './usage-spans.ts';
import type {
  UsageArgs,
  UsageByArgs,
  UsageOverTimeArgs,
  UsagePoint,
  UsageRow,
  UsageType,
} from './usage.types.ts';

const defaultDays = 30;
const maxSteps = 4000;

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

/** A user who has been removed is named by their newest audit record. */
const nameOfUser = `coalesce(
  (SELECT ${userLabel} FROM users WHERE id = key::uuid),
  (SELECT actor FROM audit_records WHERE user_id = key::uuid AND actor IS NOT NULL ORDER BY at DESC LIMIT 1), key)`;

const range = z.object({ from: pointInTime.nullish(), to: pointInTime.nullish() });
const cursor = z.object({ after: z.coerce.number().int().min(0) });

/** The range in hours since the epoch, widened to whole steps. */
function hoursOf(args: UsageArgs, step: number): [from: number, to: number] {
  const { from, to } = parse(range, args);
  const stepMs = step * hourMs;
  const end = Math.ceil((to?.getTime() ?? Date.now() + 1) / stepMs) * step;
  const start = from ? Math.floor(from.getTime() / stepMs) * step : end - defaultDays * dayHours;
  if (start >= end || end - start > maxSteps * step) {
    const unit = step === 1 ? 'hours' : 'days';
    throw new GangwayError(
      'invalid_request',
      `\`from\` must be before \`to\`, by at most ${maxSteps} ${unit}.`,
    );
  }
  return [start, end];
}

/** Reads the sums that filing keeps, and never the records themselves. */
@Injectable()
export class Usage {
  constructor(
    private readonly database: Database,
    private readonly filing: AuditFiling,
  ) {}

  async total({ id }: ProjectRef, args: UsageArgs): Promise<UsageType> {
    const [total] = await this.read<UsageType>(
      `SELECT ${measures} FROM usage WHERE project_id = $1 AND dimension = 'total'
       AND hours = ${dayHours} AND start >= $2 AND start < $3`,
      [id, ...hoursOf(args, dayHours)],
    );
    return total!;
  }

  by({ id }: ProjectRef, args: UsageByArgs): Promise<Page<UsageRow>> {
    const spans = spansCovering(...hoursOf(args, dayHours));
    // OFFSET 0 keeps each span a range of the index, whatever the planner believes of the table.
    const rows = (condition = ''): string =>
      `unnest($3::smallint[], $4::integer[]) span (hours, start), LATERAL (
         SELECT * FROM usage WHERE project_id = $1 AND dimension = $2
         AND hours = span.hours AND start = span.start ${condition} OFFSET 0) usage`;
    return readPage<UsageRow & { rank: number }>(
      args,
      ({ rank }) => String(rank),
      (limit, after = '0') =>
        // Ranking by one measure and summing the rest for one page halves the time for many users.
        this.read(
          `SELECT key, ${args.by === 'user' ? nameOfUser : 'key'} AS label, sums.*,
             $6 + row_number() OVER (ORDER BY score DESC, key) AS rank
           FROM (SELECT key, ${rankings[args.orderBy]} AS score FROM ${rows()}
                 GROUP BY key ORDER BY score DESC, key LIMIT $5 OFFSET $6) top,
             LATERAL (SELECT ${measures} FROM ${rows('AND key = top.key')}) sums
           ORDER BY rank`,
          [
            id,
            args.by,
            spans.map(({ hours }) => hours),
            spans.map(({ start }) => start),
            limit,
            parse(cursor, { after }).after,
          ],
        ),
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
    return this.read(
      `SELECT to_timestamp(point * 3600.0) AS start, sums.*
       FROM generate_series($5::integer, $6::integer - 1, $4::integer) point, LATERAL (
         SELECT ${measures} FROM usage
         WHERE project_id = $1 AND dimension = $2 AND key = $3 AND hours = $4 AND start = point) sums
       ORDER BY point`,
      [id, by ?? 'total', key ?? '', step, ...hoursOf(args, step)],
    );
  }

  private async read<Row>(statement: string, values: unknown[]): Promise<Row[]> {
    await this.filing.catchUp();
    return this.database.query(statement, values);
  }
}
