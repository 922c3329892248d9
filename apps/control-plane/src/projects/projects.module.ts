import { Module } from '@nestjs/common';
import { IdentityModule } from '../identity/identity.module.ts';
import { OversightModule } from '../oversight/oversight.module.ts';
import { ConnectorsResolver } from './api/connectors.resolver.ts';
import { DeploysResolver } from './api/deploys.resolver.ts';
import { ResourcesResolver } from './api/resources.resolver.ts';
import { RevisionsResolver } from './api/revisions.resolver.ts';
import { BudgetsResolver } from './budgets/budgets.resolver.ts';
import { Budgets } from './budgets/budgets.ts';
import { Permits } from './callers/permits.ts';
import { Principals } from './callers/principals.ts';
import { Deploys } from './edits/deploys.ts';
import { Drafts } from './edits/drafts.ts';
import { ResourceWriter } from './edits/resource-writer.ts';
import { Resources } from './edits/resources.ts';
import { Variables } from './edits/variables.ts';
import { Projects } from './resources/projects.ts';
import { ResourceStore } from './resources/resource.store.ts';
import { RevisionStore } from './resources/revision.store.ts';
import { VariableStore } from './resources/variable.store.ts';

const shared = [
  ...[ResourceStore, Projects, Principals, Permits],
  ...[Drafts, ResourceWriter, Resources, Deploys],
];

@Module({
  imports: [OversightModule, IdentityModule],
  providers: [
    ...shared,
    ...[RevisionStore, VariableStore, Variables],
    ...[Budgets, BudgetsResolver],
    ...[RevisionsResolver, ResourcesResolver, ConnectorsResolver, DeploysResolver],
  ],
  exports: shared,
})
export class ProjectsModule {}
