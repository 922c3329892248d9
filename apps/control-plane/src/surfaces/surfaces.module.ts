import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.ts';
import { ConnectionsModule } from '../connections/connections.module.ts';
import { IdentityModule } from '../identity/identity.module.ts';
import { OversightModule } from '../oversight/oversight.module.ts';
import { ProjectsModule } from '../projects/projects.module.ts';
import { DevProject } from './dev/dev-project.ts';
import { DevSignInController } from './dev/dev-sign-in.controller.ts';
import { DeveloperOperations } from './developer/developer-operations.ts';
import { EmbeddedUsers } from './embedded/embedded-users.ts';
import { EmbeddedController } from './embedded/embedded.controller.ts';
import { EmbeddedResolver } from './embedded/embedded.resolver.ts';
import { FirstAdmins } from './operator/first-admins.ts';
import { RuntimeCredentialIssuer } from './operator/runtime-credential-issuer.ts';
import { FeedController } from './runtime-api/feed.controller.ts';
import { OperationRoutes } from './runtime-api/operation-routes.ts';
import { WebApp } from './web/web-app.ts';

/** What serves one kind of client from the wings below: runtimes, hosts, browsers and operators. */
@Module({
  imports: [OversightModule, IdentityModule, ProjectsModule, ConnectionsModule, AccessModule],
  controllers: [FeedController, EmbeddedController, DevSignInController],
  providers: [
    ...[OperationRoutes, EmbeddedUsers, EmbeddedResolver, WebApp],
    ...[DevProject, DeveloperOperations, FirstAdmins, RuntimeCredentialIssuer],
  ],
})
export class SurfacesModule {}
