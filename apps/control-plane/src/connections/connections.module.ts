import { Module } from '@nestjs/common';
import { Drivers } from '#drivers';
import { IdentityModule } from '../identity/identity.module.ts';
import { OversightModule } from '../oversight/oversight.module.ts';
import { ProjectsModule } from '../projects/projects.module.ts';
import { ConnectorCatalogResolver, RemoteToolResolver } from './catalog/catalog-fields.resolver.ts';
import { CatalogResolver } from './catalog/catalog.resolver.ts';
import { Catalog } from './catalog/catalog.ts';
import { ConnectorStatuses } from './catalog/connector-statuses.ts';
import { Curation } from './catalog/curation.ts';
import { Probes } from './catalog/probes.ts';
import { ToolReader } from './catalog/tool-reader.ts';
import { ToolSets } from './catalog/tool-sets.ts';
import { ConnectionsResolver } from './consent/connections.resolver.ts';
import { Connections } from './consent/connections.ts';
import { ConnectorFieldsResolver } from './consent/connector-fields.resolver.ts';
import { ConsentCookies } from './consent/consent-cookies.ts';
import { ConsentFlow } from './consent/consent-flow.ts';
import { ConsentController } from './consent/consent.controller.ts';
import { ConsentStore } from './consent/consent.store.ts';
import { Consents } from './consent/consents.ts';
import { HeldGrants } from './consent/held-grants.ts';
import { ApiDocuments } from './documents/api-documents.ts';
import { DocumentStore } from './documents/document.store.ts';
import { Documents } from './documents/documents.ts';
import { DocumentsResolver } from './documents/documents.resolver.ts';
import { GrantStore } from './grants/grant.store.ts';
import { Grants } from './grants/grants.ts';
import { RegistrationStore } from './grants/registration.store.ts';
import { Registrations } from './grants/registrations.ts';
import { Revocations } from './grants/revocations.ts';
import { TokenEndpoints } from './grants/token-endpoints.ts';
import { Leases } from './leases/leases.ts';
import { OAuthLeases } from './leases/oauth-leases.ts';
import { RefreshSweeper } from './leases/refresh-sweeper.ts';
import { Refresher } from './leases/refresher.ts';
import { UnrenewableGrants } from './leases/unrenewable-grants.ts';
import { ConnectorEdits } from './listings/connector-edits.ts';
import { Discovery } from './listings/discovery.ts';
import { Listeners } from './listings/listeners.ts';
import { Lister } from './listings/lister.ts';
import { ListingSweeper } from './listings/listing-sweeper.ts';
import { ListingStore } from './listings/listing.store.ts';
import { Relisting } from './listings/relisting.ts';
import { Servers } from './listings/servers.ts';
import { ConnectorAdmin } from './targets/connector-admin.ts';
import { CatalogStore } from './tools/catalog.store.ts';
import { ToolChangeStore } from './tools/tool-change.store.ts';
import { ToolRecords } from './tools/tool-records.ts';
import { ToolViewStore } from './tools/tool-views.store.ts';
import { ToolStore } from './tools/tool.store.ts';

const shared = [Drivers, ConnectorAdmin];
const documents = [DocumentStore, Documents, ApiDocuments, DocumentsResolver];
const grants = [GrantStore, RegistrationStore, TokenEndpoints, Registrations, Revocations, Grants];
const leases = [UnrenewableGrants, Refresher, RefreshSweeper, OAuthLeases, Leases];
const consent = [ConsentStore, Consents, ConsentCookies, ConsentFlow, Connections, HeldGrants];
const tools = [CatalogStore, ToolStore, ToolViewStore, ToolChangeStore, ToolRecords];
const listings = [
  ListingStore,
  Servers,
  Lister,
  Discovery,
  Relisting,
  ConnectorEdits,
  Listeners,
  ListingSweeper,
];
const catalog = [ToolSets, Catalog, Curation, Probes, ConnectorStatuses, ToolReader];
const resolvers = [
  ConnectionsResolver,
  ConnectorFieldsResolver,
  CatalogResolver,
  ConnectorCatalogResolver,
  RemoteToolResolver,
];

@Module({
  imports: [OversightModule, IdentityModule, ProjectsModule],
  controllers: [ConsentController],
  providers: [
    shared,
    documents,
    grants,
    leases,
    consent,
    tools,
    listings,
    catalog,
    resolvers,
  ].flat(),
  exports: [Grants, GrantStore, ...consent, Catalog, Probes, Documents],
})
export class ConnectionsModule {}
