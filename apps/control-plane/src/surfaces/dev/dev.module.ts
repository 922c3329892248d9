import { Module } from '@nestjs/common';
import { CatalogModule } from '../../connections/catalog/catalog.module.ts';
import { ProjectsModule } from '../../projects/projects.module.ts';
import { DevProject } from './dev-project.ts';
import { DevSignInController } from './dev-sign-in.controller.ts';

@Module({
  imports: [ProjectsModule, CatalogModule],
  controllers: [DevSignInController],
  providers: [DevProject],
})
export class DevModule {}
