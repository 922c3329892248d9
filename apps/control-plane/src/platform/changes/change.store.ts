import { Injectable } from '@nestjs/common';
import type { Change, FeedLine } from '#contracts/internal';
import { Database } from '../database/database.ts';

@Injectable()
export class ChangeStore {
  constructor(private readonly database: Database) {}

  /** Gives its number. The counter stays locked until commit, so numbers commit in order. */
  async add(change: Change): Promise<number> {
    const [row] = await this.database.prepared<{ seq: number }>(
      `WITH next AS (
         INSERT INTO change_counter VALUES (true, 1)
         ON CONFLICT (id) DO UPDATE SET seq = change_counter.seq + 1 RETURNING seq)
       INSERT INTO changes (seq, change) SELECT seq, :change FROM next RETURNING seq`,
      { change },
    );
    return row!.seq;
  }

  /** The changes after a number, and the newest number. */
  async since(seq: number): Promise<Omit<FeedLine, 'at'>> {
    const [row] = await this.database.urgent<{ seq: number; changes: Change[] | null }>(
      `SELECT seq, (SELECT jsonb_agg(change ORDER BY seq) FROM changes WHERE seq > :seq) AS changes
       FROM change_counter`,
      { seq },
    );
    return { seq: row?.seq ?? 0, changes: row?.changes ?? [] };
  }

  async deleteOld(): Promise<void> {
    await this.database.query(
      `DELETE FROM changes WHERE created_at < now() - interval '10 minutes'`,
    );
  }
}
