import { Module } from '@nestjs/common';
import { ConnectorsResolver } from './connectors.resolver.ts';
import { DeploysResolver } from './deploys.resolver.ts';
import { Deploys } from './deploys.ts';
import { ResourcesResolver } from './resources.resolver.ts';
import { Resources } from './resources.ts';
import { Variables } from './variables.ts';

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
export class ResourcesModule {}
