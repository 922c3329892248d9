import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { Lifecycle } from '#server';
import { ClaimStore } from '../claims/claim.store.ts';
import { KeyStore } from './key.store.ts';
import { SealedContent } from './sealed-content.ts';
import { SealedValues } from './sealed-values.ts';
import { Vault } from './vault.ts';

const heartbeatMs = 3000;

/**
 * Keeps control planes able to read what each other writes while their key rings differ, as they
 * do in a rolling restart. One that could not read the store does not start.
 */
@Injectable()
export class NodeKeys implements OnModuleInit, OnModuleDestroy {
  constructor(
    private readonly keys: KeyStore,
    private readonly claims: ClaimStore,
    private readonly lifecycle: Lifecycle,
    private readonly vault: Vault,
    private readonly values: SealedValues,
    private readonly content: SealedContent,
  ) {}

  async onModuleInit(): Promise<void> {
    const { names } = this.vault.ring;
    const sealing = (await this.keys.runningNodes()).map(({ sealingKey }) => sealingKey);
    const doubtful = (await this.keys.contentKeys()).filter((name) => !names.includes(name));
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
    await this.keys.deleteContentKeys(doubtful);
    await this.report();
    this.lifecycle.every('report master keys', heartbeatMs, () => this.report());
  }

  async onModuleDestroy(): Promise<void> {
    // A row that stays stops counting after `silenceSeconds`.
    await this.keys.deleteNode(this.claims.node).catch(() => undefined);
  }

  private async report(): Promise<void> {
    const { names, primary } = this.vault.ring;
    const nodes = await this.keys.runningNodes();
    const common = names.find((name) => nodes.every(({ keyNames }) => keyNames.includes(name)));
    await this.keys.addContentKey(common ?? primary);
    this.vault.sealingKey = common ?? primary;
    await this.keys.reportNode({
      node: this.claims.node,
      keyNames: names,
      sealingKey: this.vault.sealingKey,
    });
  }
}
