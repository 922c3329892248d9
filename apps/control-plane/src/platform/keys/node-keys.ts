import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { Lifecycle } from '#server';
import { Claims } from '../claims/claims.ts';
import { Database } from '../database/database.ts';
import type { KeyHolderEntity } from './node-keys.entity.ts';
import { SealedContent } from './sealed-content.ts';
import { SealedValues } from './sealed-values.ts';
import { Vault } from './vault.ts';

const heartbeatMs = 3000;
/** A control plane that has not reported for this long is taken to have stopped. */
export const silenceSeconds = 20;

/**
 * Keeps control planes able to read what each other writes while their key rings differ, as they
 * do in a rolling restart. One that could not read the store does not start.
 */
@Injectable()
export class KeyHolders implements OnModuleInit, OnModuleDestroy {
  constructor(
    private readonly database: Database,
    private readonly claims: Claims,
    private readonly lifecycle: Lifecycle,
    private readonly vault: Vault,
    private readonly values: SealedValues,
    private readonly content: SealedContent,
  ) {}

  async onModuleInit(): Promise<void> {
    const { names } = this.vault.ring;
    const sealing = (await this.running()).map(({ sealingKey }) => sealingKey);
    const doubtful = (await this.content.keyNames()).filter((name) => !names.includes(name));
    const inUse = new Set([
      ...(await this.values.usage()).keys(),
      ...(await this.content.usage(doubtful)).keys(),
      ...sealing,
    ]);
    const missing = [...inUse].filter((name) => !names.includes(name));
    if (missing.length > 0) {
      throw new GangwayError(
        'config_error',
        `GANGWAY_MASTER_KEY is wrong for this database: key ${missing.join(', ')} is in use there, and ` +
          `the variable holds ${names.join(', ')}. Put the missing key back, after a comma. ` +
          'A key can go once `gangway keys rotate` says that it is unused.',
      );
    }
    await this.content.forgetKeys(doubtful);
    await this.report();
    this.lifecycle.every('report master keys', heartbeatMs, () => this.report());
  }

  async onModuleDestroy(): Promise<void> {
    // A row that cannot be deleted falls silent.
    await this.database
      .query('DELETE FROM key_holders WHERE node = $1', [this.claims.node])
      .catch(() => undefined);
  }

  running(): Promise<KeyHolderEntity[]> {
    return this.database.query(
      `SELECT * FROM key_holders WHERE seen_at > now() - interval '${silenceSeconds} seconds'`,
    );
  }

  private async report(): Promise<void> {
    const { names, primary } = this.vault.ring;
    const holders = await this.running();
    const common = names.find((name) => holders.every(({ keyNames }) => keyNames.includes(name)));
    await this.content.noteKey(common ?? primary);
    this.vault.sealingKey = common ?? primary;
    await this.database.query(
      `WITH swept AS (DELETE FROM key_holders WHERE node <> $1 AND seen_at < now() - interval '1 day')
       INSERT INTO key_holders (node, key_names, sealing_key) VALUES ($1, $2, $3)
       ON CONFLICT (node) DO UPDATE SET sealing_key = $3, seen_at = now()`,
      [this.claims.node, names, this.vault.sealingKey],
    );
  }
}
