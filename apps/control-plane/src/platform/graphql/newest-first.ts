import { z } from 'zod';
import { GangwayError } from '#contracts';
import type { Database } from '../database/database.ts';
import { type Page, type PageArgs, readPage } from './pages.ts';

export interface TimedRows<Row> {
  /** A query that ends in a `WHERE` clause, of rows whose `id` is a UUID. */
  select: string;
  values: object;
  /** The column to order by, which must hold whole milliseconds, and its value in a row. */
  time: [column: string, of: (row: Row) => Date];
}

const sortKey = z.tuple([z.iso.datetime().startsWith('2'), z.guid()]);

/** One page of rows, the newest first. Rows that are added meanwhile shift no later page. */
export function readNewestFirst<Row extends { id: string }>(
  database: Database,
  page: PageArgs,
  { select, values, time: [column, timeOf] }: TimedRows<Row>,
): Promise<Page<Row>> {
  const keyOf = (row: Row): string => `${timeOf(row).toISOString()} ${row.id}`;
  return readPage(page, keyOf, (limit, afterKey) => {
    const order = `ORDER BY ${column} DESC, id DESC LIMIT ${limit}`;
    if (!afterKey) return database.query<Row>(`${select} ${order}`, values);
    const { data: key } = sortKey.safeParse(afterKey.split(' '));
    if (!key)
      throw new GangwayError(
        'invalid_request',
        'The cursor must come from an earlier page of this list.',
      );

    return database.query<Row>(
      `${select} AND ${column} <= :afterTime AND (${column} < :afterTime OR id < :afterId) ${order}`,
      { ...values, afterTime: key[0], afterId: key[1] },
    );
  });
}
