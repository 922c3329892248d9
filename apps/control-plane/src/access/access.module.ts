import { Module } from '@nestjs/common';
import { ConnectionsModule } from '../connections/connections.module.ts';
import { IdentityModule } from '../identity/identity.module.ts';
import { ProjectsModule } from '../projects/projects.module.ts';
import { AuthorizeController } from './clients/authorize.controller.ts';
import { ClientDirectory } from './clients/client-directory.ts';
import { ClientRequests } from './clients/client-requests.ts';
import { ClientTokens } from './clients/client-tokens.ts';
import { OAuthRoutes } from './clients/oauth-routes.ts';
import { OfferedServers } from './clients/offered-servers.ts';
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
import { BrowserUsers } from './tokens/browser-users.ts';
import { SessionController } from './tokens/session.controller.ts';
import { TokenExchange } from './tokens/token-exchange.ts';
import { TokensController } from './tokens/tokens.controller.ts';
import { Visitors } from './tokens/visitors.ts';
import { VouchedUsers } from './tokens/vouched-users.ts';

/** What a user may do: the tokens and snapshots that runtimes get, and admins' questions about policy. */
@Module({
  imports: [IdentityModule, ProjectsModule, ConnectionsModule],
  controllers: [TokensController, SessionController, AuthorizeController],
  providers: [
    ...[TokenExchange, VouchedUsers, Visitors, AccessOperations],
    ...[BrowserUsers, ClientDirectory, ClientRequests, ClientTokens, OAuthRoutes, OfferedServers],
    ...[Obstacles, ChoicesResolver, RollbacksResolver],
    ...[Explanations, PoliciesResolver, PolicyUsers, Previews, ProjectTools, RuleWarnings],
  ],
  exports: [VouchedUsers, Explanations],
})
export class AccessModule {}
