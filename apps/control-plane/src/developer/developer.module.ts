import { Module } from '@nestjs/common';
import { CatalogModule } from '../catalog/catalog.module.ts';
import { PoliciesModule } from '../policies/policies.module.ts';
import { ResourcesModule } from '../resources/resources.module.ts';
import { DeveloperOperations } from './developer-operations.ts';

@Module({
  imports: [CatalogModule, PoliciesModule, ResourcesModule],
  providers: [DeveloperOperations],
})
export class DeveloperModule {}
