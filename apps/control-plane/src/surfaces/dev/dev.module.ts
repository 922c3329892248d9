import { Module } from '@nestjs/common';
import { CatalogModule } from '../../connections/catalog/catalog.module.ts';
import { ResourcesModule } from '../../projects/resources/resources.module.ts';
import { DevProject } from './dev-project.ts';
import { DevSignInController } from './dev-sign-in.controller.ts';

@Module({
  imports: [ResourcesModule, CatalogModule],
  controllers: [DevSignInController],
  providers: [DevProject],
})
export class DevModule {}
