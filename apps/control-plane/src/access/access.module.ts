import { Module } from '@nestjs/common';
import { ConnectionsModule } from '../connections/connections.module.ts';
import { IdentityModule } from '../identity/identity.module.ts';
import { ProjectsModule } from '../projects/projects.module.ts';
import { ChoicesResolver } from './policies/choices.resolver.ts';
import { Explanations } from './policies/explanations.ts';
import { Obstacles } from './policies/obstacles.ts';
import { PoliciesResolver } from './policies/policies.resolver.ts';
import { PolicyUsers } from './policies/policy-users.ts';
import { Previews } from './policies/previews.ts';
import { ProjectTools } from './policies/project-tools.ts';
import { RuleWarnings } from './policies/rule-warnings.ts';
import { RollbacksResolver } from './rollbacks/rollbacks.resolver.ts';
import { AccessOperations } from './snapshots/access-operations.ts';
import { SessionController } from './tokens/session.controller.ts';
import { TokenExchange } from './tokens/token-exchange.ts';
import { TokensController } from './tokens/tokens.controller.ts';
import { Visitors } from './tokens/visitors.ts';
import { VouchedUsers } from './tokens/vouched-users.ts';

/** What a user may do: the tokens and snapshots that runtimes get, and admins' questions about policy. */
@Module({
  imports: [IdentityModule, ProjectsModule, ConnectionsModule],
  controllers: [TokensController, SessionController],
  providers: [
    ...[TokenExchange, VouchedUsers, Visitors, AccessOperations],
    ...[Obstacles, ChoicesResolver, RollbacksResolver],
    ...[Explanations, PoliciesResolver, PolicyUsers, Previews, ProjectTools, RuleWarnings],
  ],
  exports: [VouchedUsers, Explanations],
})
export class AccessModule {}
