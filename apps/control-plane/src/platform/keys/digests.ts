import { createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { newToken, type Sealed } from '#crypto';
import { Database } from '../database/database.ts';
import type { Owner } from './content-vault.ts';
import { digestKeyField } from './content.entity.ts';
import { Vault } from './vault.ts';

/** SHA-256 in base64url, alone or between colons. A keyed digest is shorter, so none is keyed twice. */
const digest = /(?<=^|:)[\w-]{43}(?=:|$)/g;

/**
 * Runtimes name a call by a digest of its arguments, with which anyone who has a dump could test
 * guesses at them. So a digest is stored keyed for its owner.
 */
@Injectable()
export class Digests {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
  ) {}

  /** The text, with each digest in it keyed. */
  async keyed(owner: Omit<Owner, 'projectId'>, text: string): Promise<string> {
    if (text.search(digest) < 0) return text;
    const key = await this.keyOf(owner);
    return text.replace(digest, (found) =>
      createHmac('sha256', key).update(found).digest('base64url').slice(0, 32),
    );
  }

  /** Not cached: after a failover that lost the row, nodes would disagree about the key. */
  private async keyOf({ orgId, userId }: Omit<Owner, 'projectId'>): Promise<string> {
    const row = { id: userId, orgId };
    let [stored] = await this.database.prepared<{ key: Sealed }>(
      'SELECT key FROM digest_keys WHERE id = $1',
      [userId],
    );
    stored ??= (
      await this.database.query<{ key: Sealed }>(
        `INSERT INTO digest_keys (id, org_id, key) VALUES ($1, $2, $3)
         ON CONFLICT (id) DO UPDATE SET key = digest_keys.key RETURNING key`,
        [userId, orgId, this.vault.seal(digestKeyField, row, newToken())],
      )
    )[0]!;
    return this.vault.open(digestKeyField, row, stored.key);
  }
}
