import { Module } from '@nestjs/common';
import { GraphQLModule } from '@nestjs/graphql';
import { MercuriusDriver } from '@nestjs/mercurius';
import { SETTINGS } from '#server';
import { AccessModule } from './access/snapshots/access.module.ts';
import { ApiTokensModule } from './identity/api-tokens/api-tokens.module.ts';
import { AuditModule } from './oversight/audit/audit.module.ts';
import { CatalogModule } from './connections/catalog/catalog.module.ts';
import { ConsentModule } from './connections/consent/consent.module.ts';
import { DevModule } from './surfaces/dev/dev.module.ts';
import { DeveloperModule } from './surfaces/developer/developer.module.ts';
import { EmbeddedModule } from './surfaces/embedded/embedded.module.ts';
import { GrantsModule } from './connections/grants/grants.module.ts';
import { KernelModule } from './kernel.module.ts';
import { KeysModule } from './platform/keys/keys.module.ts';
import { OperatorModule } from './surfaces/operator/operator.module.ts';
import { PeopleModule } from './identity/people/people.module.ts';
import { PoliciesModule } from './access/policies/policies.module.ts';
import { RatesModule } from './oversight/rates/rates.module.ts';
import { ProjectsModule } from './projects/projects.module.ts';
import { RunsModule } from './runs/runs.module.ts';
import { SignInModule } from './identity/sign-in/sign-in.module.ts';
import { TenantsModule } from './identity/organisations/tenants.module.ts';
import { TokensModule } from './access/tokens/tokens.module.ts';
import { WebModule } from './surfaces/web/web.module.ts';
import { graphqlOptions } from './platform/graphql/graphql-options.ts';

@Module({
  imports: [
    KernelModule,
    GraphQLModule.forRootAsync({
      driver: MercuriusDriver,
      inject: [SETTINGS],
      useFactory: graphqlOptions,
    }),
    AccessModule,
    ApiTokensModule,
    AuditModule,
    CatalogModule,
    ConsentModule,
    DevModule,
    DeveloperModule,
    EmbeddedModule,
    GrantsModule,
    KeysModule,
    OperatorModule,
    PeopleModule,
    PoliciesModule,
    RatesModule,
    ProjectsModule,
    RunsModule,
    SignInModule,
    TenantsModule,
    TokensModule,
    WebModule,
  ],
})
export class ControlPlaneModule {}
