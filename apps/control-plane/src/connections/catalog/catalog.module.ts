import { Module } from '@nestjs/common';
import { ConnectorCatalogResolver, RemoteToolResolver } from './catalog-fields.resolver.ts';
import { CatalogResolver } from './catalog.resolver.ts';
import { Catalog } from './catalog.ts';
import { ConnectorEdits } from '../listings/connector-edits.ts';
import { ConnectorStatuses } from './connector-statuses.ts';
import { Curation } from './curation.ts';
import { Discovery } from '../listings/discovery.ts';
import { InstructionsReader } from './instructions-reader.ts';
import { Listeners } from '../listings/listeners.ts';
import { Lister } from '../listings/lister.ts';
import { ListingSweeper } from '../listings/listing-sweeper.ts';
import { Listings } from '../listings/listing.store.ts';
import { Probes } from './probes.ts';
import { Servers } from '../listings/servers.ts';
import { ToolReader } from './tool-reader.ts';
import { ToolRecords } from '../tools/tool-records.ts';
import { ToolSets } from './tool-sets.ts';

@Module({
  providers: [
    ...[
      Listings,
      ToolRecords,
      Servers,
      Lister,
      Discovery,
      ConnectorEdits,
      Listeners,
      ListingSweeper,
    ],
    ...[ToolSets, Catalog, Curation, Probes, ConnectorStatuses, ToolReader, InstructionsReader],
    ...[CatalogResolver, ConnectorCatalogResolver, RemoteToolResolver],
  ],
  exports: [Catalog, Probes],
})
export class CatalogModule {}
