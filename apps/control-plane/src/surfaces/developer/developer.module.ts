import { Module } from '@nestjs/common';
import { CatalogModule } from '../../connections/catalog/catalog.module.ts';
import { PoliciesModule } from '../../access/policies/policies.module.ts';
import { ResourcesModule } from '../../projects/resources/resources.module.ts';
import { DeveloperOperations } from './developer-operations.ts';

@Module({
  imports: [CatalogModule, PoliciesModule, ResourcesModule],
  providers: [DeveloperOperations],
})
export class DeveloperModule {}
