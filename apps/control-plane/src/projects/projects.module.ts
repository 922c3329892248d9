import { Module } from '@nestjs/common';
import { ConnectorsResolver } from './api/connectors.resolver.ts';
import { DeploysResolver } from './api/deploys.resolver.ts';
import { Deploys } from './edits/deploys.ts';
import { ResourcesResolver } from './api/resources.resolver.ts';
import { Resources } from './edits/resources.ts';
import { Variables } from './edits/variables.ts';

@Module({
  providers: [
    Resources,
    Variables,
    Deploys,
    ResourcesResolver,
    ConnectorsResolver,
    DeploysResolver,
  ],
  exports: [Resources, Deploys],
})
export class ProjectsModule {}
