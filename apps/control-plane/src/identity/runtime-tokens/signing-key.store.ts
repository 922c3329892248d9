import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import { SigningKeyEntity } from './signing-key.entity.ts';

@Injectable()
export class SigningKeyStore {
  constructor(private readonly database: Database) {}

  newestFirst(): Promise<SigningKeyEntity[]> {
    return this.database.repository(SigningKeyEntity).find({ order: { signsFrom: 'DESC' } });
  }

  /** Makes nodes that start together wait for each other, so that only one adds the first key. */
  async lock(): Promise<void> {
    await this.database.query('LOCK TABLE signing_keys IN EXCLUSIVE MODE');
  }

  async add(key: SigningKeyEntity): Promise<void> {
    await this.database.repository(SigningKeyEntity).insert(key);
  }

  /** Deletes the keys that a newer one replaced this long ago, and says whether there were any. */
  async deleteReplaced(seconds: number): Promise<boolean> {
    const deleted = await this.database.query(
      `DELETE FROM signing_keys WHERE signs_from < (
         SELECT max(signs_from) FROM signing_keys WHERE signs_from < now() - :seconds * interval '1 second')
       RETURNING id`,
      { seconds },
    );
    return deleted.length > 0;
  }
}
