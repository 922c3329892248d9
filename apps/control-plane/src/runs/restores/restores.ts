import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle, log, SETTINGS, type Settings } from '#server';
import { Cards } from '../cards/cards.ts';
import { Database } from '../../platform/database/database.ts';

const checkMs = 2000;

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
 * server that restarts in place begins soon after it was last seen. `$1` is false for `gangway dev`,
 * whose database is stopped every night.
 */
const isElsewhere = `(home <> ${home} OR ($1 AND server_started_at <> pg_postmaster_start_time()
  AND pg_postmaster_start_time() NOT BETWEEN seen_at AND seen_at + interval '2 minutes'))`;

const mark = `
  UPDATE database_mark SET home = ${home}, server_started_at = pg_postmaster_start_time(), seen_at = now(),
    restored_at = CASE WHEN ${isElsewhere} THEN now() ELSE restored_at END
  WHERE ${isElsewhere} OR seen_at < now() - interval '10 seconds' RETURNING restored_at = now() AS restored`;

/** SQL for whether a run was last written before a restore. Call `Restores.check` in the same transaction. */
export const predatesRestore = 'runs.updated_at < (SELECT restored_at FROM database_mark)';

/**
 * Notices that the database may have lost its newest writes. What it then holds of an unfinished
 * run or an approval says nothing of the calls that were made afterwards.
 */
@Injectable()
export class Restores implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly cards: Cards,
    private readonly lifecycle: Lifecycle,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.database.query(
      `INSERT INTO database_mark (id, home, server_started_at, seen_at)
       VALUES (true, ${home}, pg_postmaster_start_time(), now()) ON CONFLICT DO NOTHING`,
    );
    await this.check();
    this.lifecycle.every('look for a restore', checkMs, () => this.check());
  }

  check(): Promise<void> {
    return this.database.transaction(async () => {
      const [marked] = await this.database.prepared<{ restored: boolean | null }>(mark, [
        !this.settings.dev,
      ]);
      if (!marked?.restored) return;
      await this.cards.cancelAll();
      log.warn(
        'The database was restored, has failed over, or was long down. Unfinished runs and open cards are ended, so that no call is repeated.',
      );
    });
  }
}
