import { Module } from '@nestjs/common';
import { Organisations } from './organisations.ts';
import { ProjectRegister } from './project-register.ts';
import { TenantsResolver } from './tenants.resolver.ts';

@Module({
  providers: [Organisations, ProjectRegister, TenantsResolver],
  exports: [ProjectRegister],
})
export class TenantsModule {}
