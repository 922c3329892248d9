import type { Stack } from '../harness/index.ts';

/** Every row of every table, as a dump writes it. */
export async function allRows({ sql }: Pick<Stack, 'sql'>, where = 'true'): Promise<string> {
  const tables = await sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  const rows = await sql(
    tables
      .map(({ tablename }) => `SELECT t::text AS row FROM "${tablename}" t WHERE ${where}`)
      .join(' UNION ALL '),
  );
  return rows.map(({ row }) => row).join('\n');
}

/** Those of the texts that a dump holds, as they are or as the bytes of a binary column. */
export function inClear(dump: string, texts: string[]): string[] {
  return texts.filter(
    (text) => dump.includes(text) || dump.includes(Buffer.from(text).toString('hex')),
  );
}
