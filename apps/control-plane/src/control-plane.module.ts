import { Module } from '@nestjs/common';
import { GraphQLModule } from '@nestjs/graphql';
import { MercuriusDriver } from '@nestjs/mercurius';
import { SETTINGS } from '#server';
import { AccessModule } from './access/access.module.ts';
import { ApiTokensModule } from './api-tokens/api-tokens.module.ts';
import { AuditModule } from './audit/audit.module.ts';
import { CardsModule } from './cards/cards.module.ts';
import { CatalogModule } from './catalog/catalog.module.ts';
import { ConsentModule } from './consent/consent.module.ts';
import { ConversationsModule } from './conversations/conversations.module.ts';
import { DevModule } from './dev/dev.module.ts';
import { DeveloperModule } from './developer/developer.module.ts';
import { EmbeddedModule } from './embedded/embedded.module.ts';
import { GrantsModule } from './grants/grants.module.ts';
import { KernelModule } from './kernel.module.ts';
import { KeysModule } from './keys/keys.module.ts';
import { MemoriesModule } from './memories/memories.module.ts';
import { OperatorModule } from './operator/operator.module.ts';
import { PeopleModule } from './people/people.module.ts';
import { PoliciesModule } from './policies/policies.module.ts';
import { RatesModule } from './rates/rates.module.ts';
import { ResourcesModule } from './resources/resources.module.ts';
import { RunsModule } from './runs/runs.module.ts';
import { SignInModule } from './sign-in/sign-in.module.ts';
import { TenantsModule } from './tenants/tenants.module.ts';
import { TokensModule } from './tokens/tokens.module.ts';
import { WebModule } from './web/web.module.ts';
import { graphqlOptions } from './graphql/graphql-options.ts';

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
    CardsModule,
    CatalogModule,
    ConsentModule,
    ConversationsModule,
    DevModule,
    DeveloperModule,
    EmbeddedModule,
    GrantsModule,
    KeysModule,
    MemoriesModule,
    OperatorModule,
    PeopleModule,
    PoliciesModule,
    RatesModule,
    ResourcesModule,
    RunsModule,
    SignInModule,
    TenantsModule,
    TokensModule,
    WebModule,
  ],
})
export class ControlPlaneModule {}
