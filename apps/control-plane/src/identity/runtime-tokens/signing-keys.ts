import { randomUUID } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import {
  createLocalJWKSet,
  exportJWK,
  exportPKCS8,
  generateKeyPair,
  importPKCS8,
  type JSONWebKeySet,
} from 'jose';
import { tokenAlgorithm } from '#contracts';
import { Lifecycle } from '#server';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Vault } from '../../platform/keys/vault.ts';
import { privateKeyField } from './signing-key.entity.ts';
import { SigningKeyStore } from './signing-key.store.ts';

/** How long a verifier may keep the key set. A new key is published for longer before it signs. */
export const keySetCacheSeconds = 60;
export const maxTokenSeconds = 3600;

interface KeySet {
  published: JSONWebKeySet;
  find: ReturnType<typeof createLocalJWKSet>;
  /** Newest first. */
  signers: { kid: string; key: CryptoKey; signsFrom: number }[];
}

@Injectable()
export class SigningKeys implements OnApplicationBootstrap {
  private readonly cache;

  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly vault: Vault,
    private readonly lifecycle: Lifecycle,
    private readonly store: SigningKeyStore,
  ) {
    this.cache = changes.cache<KeySet>({ max: 1 });
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.database.transaction(async () => {
      await this.store.lock();
      if (!(await this.store.newestFirst()).length) await this.add(0);
    });
    this.lifecycle.every('retire signing keys', 600_000, () => this.retire());
  }

  /** Publishes a new key, which takes over once every verifier has had time to learn of it. */
  rotate(): Promise<void> {
    return this.add(Date.now() + 2 * keySetCacheSeconds * 1000);
  }

  keySet(): Promise<KeySet> {
    return this.cache.get('', ['keys'], async () => {
      const rows = await this.store.newestFirst();
      const published = {
        keys: rows.map(({ id, publicKey }) => ({
          ...publicKey,
          kid: id,
          alg: tokenAlgorithm,
          use: 'sig',
        })),
      };
      const signers = rows.map(async (row) => ({
        kid: row.id,
        key: await importPKCS8(
          this.vault.open(privateKeyField, row, row.privateKey),
          tokenAlgorithm,
        ),
        signsFrom: row.signsFrom.getTime(),
      }));
      return { published, find: createLocalJWKSet(published), signers: await Promise.all(signers) };
    });
  }

  private async add(signsFrom: number): Promise<void> {
    const pair = await generateKeyPair(tokenAlgorithm, { extractable: true });
    const id = randomUUID();
    const row = {
      id,
      publicKey: await exportJWK(pair.publicKey),
      privateKey: this.vault.seal(privateKeyField, { id }, await exportPKCS8(pair.privateKey)),
      signsFrom: new Date(signsFrom),
    };
    await this.database.transaction(async () => {
      await this.store.add(row);
      await this.changes.record({ type: 'keys' });
    });
  }

  /** A key goes when the last token that it can have signed has expired. */
  private retire(): Promise<void> {
    return this.database.transaction(async () => {
      if (await this.store.deleteReplaced(maxTokenSeconds + keySetCacheSeconds))
        await this.changes.record({ type: 'keys' });
    });
  }
}
