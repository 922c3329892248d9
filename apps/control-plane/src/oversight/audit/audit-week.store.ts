import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import { isLockTimeout } from '../../platform/database/database-errors.ts';
import { defaultRetentionDays, retentions } from './audit-sql.ts';

export const weekMs = 7 * 86_400_000;
const firstMonday = Date.UTC(1970, 0, 5);
const partitionLock = 0x7765656b;
/** Organisations choose their retention, and must not be able to choose how many tables there are. */
const maxGroups = 8;

/** The Monday, in UTC, on which the week of a time begins. */
export function weekOf(time: Date | number): Date {
  return new Date(firstMonday + Math.floor((+time - firstMonday) / weekMs) * weekMs);
}

const tableOf = (start: Date): string =>
  `audit_records_${start.toISOString().slice(0, 10).replaceAll('-', '_')}`;

interface Week {
  name: string;
  parts: string[];
}

const findWeeks = `
  SELECT week.relname AS name, array_agg(part.relname::text) AS parts
  FROM pg_inherits weeks JOIN pg_class week ON week.oid = weeks.inhrelid
    JOIN pg_inherits parts ON parts.inhparent = week.oid JOIN pg_class part ON part.oid = parts.inhrelid
  WHERE weeks.inhparent = 'audit_records'::regclass AND week.relname ~ '^audit_records_[0-9_]{10}$'
  GROUP BY 1 ORDER BY 1`;

/** The retentions under which the most has been recorded lately, each with its organisations. */
const findGroups = `
  SELECT days, array_agg(id) AS org_ids FROM ${retentions}, LATERAL (
    SELECT coalesce(sum(calls + refusals + model_steps), 0) AS records FROM projects JOIN usage ON project_id = projects.id
    WHERE projects.org_id = retentions.id AND dimension = 'total' AND hours = 24
      AND start > date_part('epoch', now()) / 3600 - 14 * 24) lately
  WHERE days <> ${defaultRetentionDays} GROUP BY days ORDER BY sum(records) DESC LIMIT ${maxGroups}`;

/**
 * The partitions of `audit_records`: one for each week, with a part for each retention that
 * organisations had when it was made. A record whose week has none goes to `audit_records_other`.
 * They say only where records lie. What may go is decided by the retentions of the moment.
 */
@Injectable()
export class AuditWeekStore {
  constructor(private readonly database: Database) {}

  /** Makes a week's partition, unless it is there, or records of that week have had to do without. */
  async add(start: Date): Promise<void> {
    const [name, end] = [tableOf(start), new Date(+start + weekMs)];
    await this.change(async () => {
      const taken = await this.database.query(
        `SELECT WHERE to_regclass(:name) IS NOT NULL
         OR EXISTS (SELECT FROM audit_records_other WHERE at >= :start AND at < :end)`,
        { name, start, end },
      );
      if (taken.length > 0) return;
      const groups = await this.database.query<{ days: number; orgIds: string[] }>(findGroups);
      // Attaching a table, unlike creating it as a partition, lets the other weeks be used meanwhile.
      await this.run(
        `CREATE TABLE ${name} (LIKE audit_records) PARTITION BY LIST (org_id)`,
        `CREATE TABLE ${name}_rest PARTITION OF ${name} DEFAULT`,
        ...groups.map(
          ({ days, orgIds }) =>
            `CREATE TABLE ${name}_${days}d PARTITION OF ${name} FOR VALUES IN ('${orgIds.join("', '")}')`,
        ),
        `ALTER TABLE audit_records ATTACH PARTITION ${name}
         FOR VALUES FROM ('${start.toISOString()}') TO ('${end.toISOString()}')`,
      );
    });
  }

  /**
   * Drops each past week that no organisation keeps any of. Such a part of another week is emptied,
   * and stays, so that a record which comes late still has a place.
   */
  async dropOverdue(): Promise<void> {
    for (const { name, parts } of await this.database.query<Week>(findWeeks)) {
      if (name >= tableOf(weekOf(Date.now()))) return;
      await this.change(async () => {
        const gone = 'SELECT WHERE to_regclass(:name) IS NULL';
        if ((await this.database.query(gone, { name })).length > 0) return;
        if (await this.lockIfOverdue(name, 'ONLY audit_records'))
          await this.run(`DROP TABLE ${name}`);
        else for (const part of parts) await this.truncateIfOverdue(part);
      });
    }
  }

  /** Gives back the disk of a table that holds nothing to keep. */
  empty(table: string): Promise<void> {
    return this.change(() => this.truncateIfOverdue(table));
  }

  private async truncateIfOverdue(table: string): Promise<void> {
    const used = await this.database.query('SELECT WHERE pg_relation_size(:table) > 0', { table });
    if (used.length > 0 && (await this.lockIfOverdue(table))) await this.run(`TRUNCATE ${table}`);
  }

  /** Asks again once nothing can be added, since a record or a longer retention may have come. */
  private async lockIfOverdue(table: string, ...parents: string[]): Promise<boolean> {
    if (!(await this.isOverdue(table))) return false;
    await this.run(`LOCK ${[...parents, table].join()}`);
    return this.isOverdue(table);
  }

  /** The subquery is an index probe for each organisation. */
  private async isOverdue(table: string): Promise<boolean> {
    const kept = await this.database.query(
      `SELECT FROM ${retentions}
       WHERE (SELECT max(at) FROM ${table} WHERE org_id = retentions.id) >= cutoff LIMIT 1`,
    );
    return kept.length === 0;
  }

  /**
   * Others queue behind a wait for a table's lock, so a change that meets a long reader, such as a
   * backup, is left to the next sweep.
   */
  private async change(work: () => Promise<void>): Promise<void> {
    try {
      await this.database.transaction(async () => {
        await this.run(
          `SELECT pg_advisory_xact_lock(${partitionLock})`,
          `SET LOCAL lock_timeout = '200ms'`,
        );
        await work();
      });
    } catch (error) {
      if (!isLockTimeout(error)) throw error;
    }
  }

  private async run(...statements: string[]): Promise<void> {
    for (const statement of statements) await this.database.query(statement);
  }
}
