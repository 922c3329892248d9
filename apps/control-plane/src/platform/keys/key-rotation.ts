import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { Lifecycle } from '#server';
import { KeyStore, silenceSeconds } from './key.store.ts';
import { SealedContent } from './sealed-content.ts';
import { SealedValues } from './sealed-values.ts';
import { Vault } from './vault.ts';

export interface KeyStatus {
  name: string;
  /** How many stored values it seals, of secrets and of content. */
  secrets: number;
  /** Only an `unused` key may be taken out of the ring. */
  state: 'primary' | 'in_use' | 'unused';
}

/** Rows that were locked during one pass are met again in the next. */
const maxPasses = 5;

/** Moves every sealed value under the first master key, while the control planes keep serving. */
@Injectable()
export class KeyRotation {
  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly vault: Vault,
    private readonly keys: KeyStore,
    private readonly values: SealedValues,
    private readonly content: SealedContent,
  ) {}

  /** The keys of the ring, in its order. */
  async status(): Promise<KeyStatus[]> {
    const nodes = await this.keys.runningNodes();
    const usage = await this.values.usage();
    const contentUsage = await this.content.usage(await this.keys.contentKeys());
    return this.vault.ring.names.map((name, index) => {
      const secrets = (usage.get(name) ?? 0) + (contentUsage.get(name) ?? 0);
      const inUse = secrets > 0 || nodes.some(({ sealingKey }) => sealingKey === name);
      return { name, secrets, state: index === 0 ? 'primary' : inUse ? 'in_use' : 'unused' };
    });
  }

  /** Running it again goes on from where it stopped. `damaged` names the values that do not open. */
  async rotate(
    onProgress: (done: number, total: number) => void,
  ): Promise<{ resealed: number; damaged: string[] }> {
    await this.awaitControlPlanes();
    let done = 0;
    const damaged = new Set<string>();
    for (let pass = 0; pass < maxPasses; pass++) {
      const [, ...older] = await this.status();
      const total = older.reduce((sum, { secrets }) => sum + secrets, done);
      const before = done;
      for (const store of total > done ? [this.values, this.content] : []) {
        for await (const batch of store.reseal()) {
          for (const value of batch.damaged) damaged.add(value);
          onProgress((done += batch.resealed), total);
        }
      }
      if (done > before) continue;
      // A damaged secret can be replaced. Damaged content cannot, and must not hold a key for ever.
      await this.keys.deleteContentKeys(older.map(({ name }) => name));
      break;
    }
    return { resealed: done, damaged: [...damaged] };
  }

  /** A control plane without the new key could not read what is re-sealed under it. */
  private async awaitControlPlanes(): Promise<void> {
    const { primary } = this.vault.ring;
    do {
      const nodes = await this.keys.runningNodes();
      const behind = nodes.filter(({ keyNames }) => keyNames[0] !== primary).length;
      if (behind > 0) {
        throw new GangwayError(
          'conflict',
          `Key ${primary} is not first in GANGWAY_MASTER_KEY on ${behind} of the running control planes. ` +
            `Restart them with it, then try again. One that was killed counts for ${silenceSeconds} seconds more.`,
        );
      }
      if (nodes.every(({ sealingKey }) => sealingKey === primary)) return;
    } while (await this.lifecycle.pause(250));
  }
}
