import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.ts';
import { ConnectionsModule } from '../connections/connections.module.ts';
import { IdentityModule } from '../identity/identity.module.ts';
import { OversightModule } from '../oversight/oversight.module.ts';
import { ProjectsModule } from '../projects/projects.module.ts';
import { RunsModule } from '../runs/runs.module.ts';
import { DevProject } from './dev/dev-project.ts';
import { DevSignInController } from './dev/dev-sign-in.controller.ts';
import { DeveloperOperations } from './developer/developer-operations.ts';
import { HostApprovalsController } from './embedded/approvals.controller.ts';
import { EmbeddedUsers } from './embedded/embedded-users.ts';
import { EmbeddedController } from './embedded/embedded.controller.ts';
import { EmbeddedResolver } from './embedded/embedded.resolver.ts';
import { ApprovalLinkStore } from './links/approval-link.store.ts';
import { ApprovalLinks } from './links/approval-links.ts';
import { LinkPageController } from './links/link-page.controller.ts';
import { LinksController } from './links/links.controller.ts';
import { FirstAdmins } from './operator/first-admins.ts';
import { RuntimeCredentialIssuer } from './operator/runtime-credential-issuer.ts';
import { FeedController } from './runtime-api/feed.controller.ts';
import { OperationRoutes } from './runtime-api/operation-routes.ts';
import { WebApp } from './web/web-app.ts';
import { WebhookEvents } from './webhooks/webhook-events.ts';
import { WebhookSender } from './webhooks/webhook-sender.ts';
import { WebhooksResolver } from './webhooks/webhooks.resolver.ts';
import { Webhooks } from './webhooks/webhooks.ts';

/** What serves one kind of client from the wings below: runtimes, hosts, browsers and operators. */
@Module({
  imports: [
    OversightModule,
    IdentityModule,
    ProjectsModule,
    ConnectionsModule,
    RunsModule,
    AccessModule,
  ],
  controllers: [
    FeedController,
    EmbeddedController,
    HostApprovalsController,
    LinksController,
    LinkPageController,
    DevSignInController,
  ],
  providers: [
    ...[OperationRoutes, EmbeddedUsers, EmbeddedResolver, WebApp],
    ...[ApprovalLinkStore, ApprovalLinks],
    ...[Webhooks, WebhookEvents, WebhookSender, WebhooksResolver],
    ...[DevProject, DeveloperOperations, FirstAdmins, RuntimeCredentialIssuer],
  ],
})
export class SurfacesModule {}
