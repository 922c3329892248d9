import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';

/**
 * A dump is restored into new tables. Point-in-time recovery and the promotion of a replica begin a
 * new timeline, which the control file names at once in one of two places.
 */
const home = `concat_ws(' ',
  (SELECT system_identifier FROM pg_control_system()),
  (SELECT greatest(timeline_id, min_recovery_end_timeline) FROM pg_control_checkpoint(), pg_control_recovery()),
  (SELECT oid FROM pg_database WHERE datname = current_database()),
  'database_mark'::regclass::oid)`;

/**
 * A copy of the disk has the same home, and looks like a restart. It is told from one by its age: a
 * server that restarts in place begins soon after it was last seen. `:alwaysOn` is false for `gangway dev`,
 * whose database is stopped every night.
 */
const isElsewhere = `(home <> ${home} OR (:alwaysOn AND server_started_at <> pg_postmaster_start_time()
  AND pg_postmaster_start_time() NOT BETWEEN seen_at AND seen_at + interval '2 minutes'))`;

const mark = `
  UPDATE database_mark SET home = ${home}, server_started_at = pg_postmaster_start_time(), seen_at = now(),
    restored_at = CASE WHEN ${isElsewhere} THEN now() ELSE restored_at END
  WHERE ${isElsewhere} OR seen_at < now() - interval '10 seconds' RETURNING restored_at = now() AS restored`;

/** When the last restore was noticed. Call `Restores.check` in the same transaction. */
export const lastRestoreSql = '(SELECT restored_at FROM database_mark)';

@Injectable()
export class DatabaseMarkStore {
  constructor(private readonly database: Database) {}

  async create(): Promise<void> {
    await this.database.query(
      `INSERT INTO database_mark (id, home, server_started_at, seen_at)
       VALUES (true, ${home}, pg_postmaster_start_time(), now()) ON CONFLICT DO NOTHING`,
    );
  }

  /** Notes where the data lives now, and says whether it has moved. */
  async update(options: { alwaysOn: boolean }): Promise<boolean> {
    const [marked] = await this.database.prepared<{ restored: boolean | null }>(mark, options);
    return Boolean(marked?.restored);
  }
}
