import { Module } from '@nestjs/common';
import { Catalog } from './catalog.ts';
import { ConnectorEdits } from './connector-edits.ts';
import { Discovery } from './discovery.ts';
import { Lister } from './lister.ts';
import { Listings } from './listings.ts';
import { Servers } from './servers.ts';
import { ToolRecords } from './tool-records.ts';
import { ToolSets } from './tool-sets.ts';

@Module({
  providers: [Catalog, ConnectorEdits, Discovery, Lister, Listings, Servers, ToolRecords, ToolSets],
  exports: [Catalog],
})
export class CatalogModule {}
