import { Module } from '@nestjs/common';
import { ConnectionsModule } from '../../connections/connections.module.ts';
import { ProjectsModule } from '../../projects/projects.module.ts';
import { Explanations } from './explanations.ts';
import { PoliciesResolver } from './policies.resolver.ts';
import { PolicyUsers } from './policy-users.ts';
import { Previews } from './previews.ts';
import { ProjectTools } from './project-tools.ts';
import { RuleWarnings } from './rule-warnings.ts';

@Module({
  imports: [ConnectionsModule, ProjectsModule],
  providers: [Explanations, PoliciesResolver, PolicyUsers, Previews, ProjectTools, RuleWarnings],
  exports: [Explanations],
})
export class PoliciesModule {}
