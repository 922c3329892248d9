import { Module } from '@nestjs/common';
import { CatalogModule } from '../../connections/catalog/catalog.module.ts';
import { PoliciesModule } from '../../access/policies/policies.module.ts';
import { ProjectsModule } from '../../projects/projects.module.ts';
import { DeveloperOperations } from './developer-operations.ts';

@Module({
  imports: [CatalogModule, PoliciesModule, ProjectsModule],
  providers: [DeveloperOperations],
})
export class DeveloperModule {}
