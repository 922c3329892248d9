import { Module } from '@nestjs/common';
import { GraphQLModule } from '@nestjs/graphql';
import { MercuriusDriver } from '@nestjs/mercurius';
import { type Settings, SETTINGS } from '#server';
import { AccessModule } from './access/access.module.ts';
import { ConnectionsModule } from './connections/connections.module.ts';
import { IdentityModule } from './identity/identity.module.ts';
import { OversightModule } from './oversight/oversight.module.ts';
import { graphqlOptions } from './platform/graphql/graphql-options.ts';
import { PlatformModule } from './platform/platform.module.ts';
import { resourceTypes } from './projects/api/resource.types.ts';
import { ProjectsModule } from './projects/projects.module.ts';
import { RunsModule } from './runs/runs.module.ts';
import { SurfacesModule } from './surfaces/surfaces.module.ts';

/** The wings, from the bottom up. Each uses only those before it. */
@Module({
  imports: [
    PlatformModule,
    GraphQLModule.forRootAsync({
      driver: MercuriusDriver,
      inject: [SETTINGS],
      useFactory: (settings: Settings) => graphqlOptions(settings, Object.values(resourceTypes)),
    }),
    OversightModule,
    IdentityModule,
    ProjectsModule,
    ConnectionsModule,
    RunsModule,
    AccessModule,

    SurfacesModule,
  ],
})
export class ControlPlaneModule {}
