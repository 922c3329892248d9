import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle } from '#server';
import { ClaimStore } from '../../platform/claims/claim.store.ts';
import { CatalogStore } from '../tools/catalog.store.ts';
import { ToolRecords } from '../tools/tool-records.ts';
import { ListingStore } from './listing.store.ts';

const sweepMs = 10 * 60_000;

/** Drops listings that nobody uses, so that they no longer keep a tool from being `missing`. */
@Injectable()
export class ListingSweeper implements OnModuleInit {
  constructor(
    private readonly listings: ListingStore,
    private readonly catalogs: CatalogStore,
    private readonly claims: ClaimStore,
    private readonly records: ToolRecords,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('sweep listings', sweepMs, () =>
      this.claims.hold({ key: 'sweep:listings', orgId: null, ms: 60_000 }, () => this.sweep()),
    );
  }

  private async sweep(): Promise<void> {
    await this.listings.deleteLapsed();
    // Contents are also left behind when a user is deleted.
    for (const catalog of await this.catalogs.withUnused()) {
      await this.catalogs.locked(catalog.connectorId, () => this.records.dropUnused(catalog));
    }
  }
}
