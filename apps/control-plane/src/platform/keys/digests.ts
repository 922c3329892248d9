import { createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { newToken } from '#crypto';
import type { Owner } from './content-vault.ts';
import { digestKeyField } from './content.entity.ts';
import { KeyStore } from './key.store.ts';
import { Vault } from './vault.ts';
import { hashWord } from './words.ts';

/** SHA-256 in base64url, alone or between colons. A keyed digest is shorter, so none is keyed twice. */
const digest = /(?<=^|:)[\w-]{43}(?=:|$)/g;

/**
 * Runtimes name a call by a digest of its arguments, with which anyone who has a dump could test
 * guesses at them. So a digest is stored keyed for its owner.
 */
@Injectable()
export class Digests {
  constructor(
    private readonly keys: KeyStore,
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

  /** Hashes words for the owner's search. Their key is sealed like a secret, so rotation keeps it. */
  async wordHasher(owner: Owner): Promise<(word: string) => number> {
    const key = await this.keyOf(owner);
    return (word) => hashWord(key, `word ${owner.projectId} ${word}`);
  }

  /** Not cached: after a failover that lost the row, nodes would disagree about the key. */
  private async keyOf({ orgId, userId }: Omit<Owner, 'projectId'>): Promise<string> {
    const row = { id: userId, orgId };
    const stored = await this.keys.digestKey(row, () =>
      this.vault.seal(digestKeyField, row, newToken()),
    );
    return this.vault.open(digestKeyField, row, stored);
  }
}
