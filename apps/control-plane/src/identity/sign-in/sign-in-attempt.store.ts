import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';

@Injectable()
export class SignInAttemptStore {
  constructor(private readonly database: Database) {}

  /** Counts one more, and gives the count and the seconds until it starts afresh. */
  async add(key: string, minutes = 15): Promise<{ count: number; seconds: number }> {
    const [row] = await this.database.query<{ count: number; seconds: number }>(
      `INSERT INTO sign_in_attempts AS a (key, count, resets_at) VALUES (:key, 1, now() + :minutes * interval '1 minute')
       ON CONFLICT (key) DO UPDATE SET
         count = CASE WHEN a.resets_at < now() THEN 1 ELSE a.count + 1 END,
         resets_at = CASE WHEN a.resets_at < now() THEN excluded.resets_at ELSE a.resets_at END
       RETURNING count, ceil(extract(epoch FROM resets_at - now()))::integer AS seconds`,
      { key, minutes },
    );
    return row!;
  }

  async subtract(key: string): Promise<void> {
    await this.database.query('UPDATE sign_in_attempts SET count = count - 1 WHERE key = :key', {
      key,
    });
  }

  async deleteExpired(): Promise<void> {
    await this.database.query('DELETE FROM sign_in_attempts WHERE resets_at < now()');
  }
}
