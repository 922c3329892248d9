import { Injectable } from '@nestjs/common';
import type { Sealed } from '#crypto';
import { Database } from '../database/database.ts';
import { ContentConversionEntity } from './content.entity.ts';
import { NodeKeysEntity } from './node-keys.entity.ts';

/** A control plane that has not reported for this long is taken to have stopped. */
export const silenceSeconds = 20;

/** The small tables that keep track of keys. */
@Injectable()
export class KeyStore {
  constructor(private readonly database: Database) {}

  runningNodes(): Promise<NodeKeysEntity[]> {
    return this.database.query(
      `SELECT * FROM key_holders WHERE seen_at > now() - interval '${silenceSeconds} seconds'`,
    );
  }

  async reportNode(keys: Omit<NodeKeysEntity, 'seenAt'>): Promise<void> {
    await this.database.query(
      `WITH swept AS (DELETE FROM key_holders WHERE node <> :node AND seen_at < now() - interval '1 day')
       INSERT INTO key_holders (node, key_names, sealing_key) VALUES (:node, :keyNames, :sealingKey)
       ON CONFLICT (node) DO UPDATE SET sealing_key = :sealingKey, seen_at = now()`,
      keys,
    );
  }

  async deleteNode(node: string): Promise<void> {
    await this.database.query('DELETE FROM key_holders WHERE node = :node', { node });
  }

  /** The master keys that content may be sealed under. */
  async contentKeys(): Promise<string[]> {
    const rows = await this.database.query<{ name: string }>('SELECT name FROM content_keys');
    return rows.map(({ name }) => name);
  }

  /** Call it before a key seals anything. */
  async addContentKey(name: string): Promise<void> {
    await this.database.query('INSERT INTO content_keys VALUES (:name) ON CONFLICT DO NOTHING', {
      name,
    });
  }

  /** For keys under which nothing is left that opens. */
  async deleteContentKeys(names: string[]): Promise<void> {
    await this.database.query('DELETE FROM content_keys WHERE name = ANY (:names)', { names });
  }

  conversions(): Promise<ContentConversionEntity[]> {
    return this.database.query('SELECT * FROM content_conversions ORDER BY name');
  }

  async advanceConversion(name: string, after: string[]): Promise<void> {
    await this.database.repository(ContentConversionEntity).update({ name }, { after });
  }

  async endConversion(name: string): Promise<void> {
    await this.database.repository(ContentConversionEntity).delete({ name });
  }

  /** A user's digest key, which is made at its first use. */
  async digestKey(user: { id: string; orgId: string }, make: () => Sealed): Promise<Sealed> {
    const [known] = await this.database.prepared<{ key: Sealed }>(
      'SELECT key FROM digest_keys WHERE id = :id',
      user,
    );
    if (known) return known.key;
    const [made] = await this.database.query<{ key: Sealed }>(
      `INSERT INTO digest_keys (id, org_id, key) VALUES (:id, :orgId, :key)
       ON CONFLICT (id) DO UPDATE SET key = digest_keys.key RETURNING key`,
      { ...user, key: make() },
    );
    return made!.key;
  }
}
