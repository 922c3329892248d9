import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { OversightModule } from '../oversight/oversight.module.ts';
import { ApiTokenStore } from './api-tokens/api-token.store.ts';
import { ApiTokensResolver } from './api-tokens/api-tokens.resolver.ts';
import { ApiTokens } from './api-tokens/api-tokens.ts';
import { AuthorizationStore } from './clients/authorization.store.ts';
import { Authorizations } from './clients/authorizations.ts';
import { ClientStore } from './clients/client.store.ts';
import { ClientsResolver } from './clients/clients.resolver.ts';
import { Actors } from './credentials/actors.ts';
import { PermissionGuard } from './credentials/permission.guard.ts';
import { RuntimeCredentialStore } from './credentials/runtime-credential.store.ts';
import { RuntimeCredentials } from './credentials/runtime-credentials.ts';
import { SessionStore } from './credentials/session.store.ts';
import { Sessions } from './credentials/sessions.ts';
import { ForgotPasswordController } from './mail/forgot-password.controller.ts';
import { InvitationMails } from './mail/invitation-mails.ts';
import { Mailer } from './mail/mailer.ts';
import { OrganisationStore } from './organisations/organisation.store.ts';
import { OrganisationsResolver } from './organisations/organisations.resolver.ts';
import { Organisations } from './organisations/organisations.ts';
import { ProjectRegister } from './organisations/project-register.ts';
import { ProjectStore } from './organisations/project.store.ts';
import { Departures } from './people/departures.ts';
import { GroupsResolver } from './people/groups.resolver.ts';
import { Groups } from './people/groups.ts';
import { LastAdmin } from './people/last-admin.ts';
import { MemberStore } from './people/member.store.ts';
import { Members } from './people/members.ts';
import { PeopleResolver } from './people/people.resolver.ts';
import { RemovalStore } from './people/removal.store.ts';
import { SignInLinkStore } from './people/sign-in-link.store.ts';
import { SsoRequirementStore } from './people/sso-requirement.store.ts';
import { UserStore } from './people/user.store.ts';
import { RuntimeTokens } from './runtime-tokens/runtime-tokens.ts';
import { SigningKeyStore } from './runtime-tokens/signing-key.store.ts';
import { SigningKeys } from './runtime-tokens/signing-keys.ts';
import { ScimGroups } from './scim/scim-groups.ts';
import { ScimUsers } from './scim/scim-users.ts';
import { ScimController } from './scim/scim.controller.ts';
import { ScimResolver } from './scim/scim.resolver.ts';
import { ScimStore } from './scim/scim.store.ts';
import { Passwords } from './sign-in/passwords.ts';
import { SessionsResolver } from './sign-in/sessions.resolver.ts';
import { SignInAttemptStore } from './sign-in/sign-in-attempt.store.ts';
import { SignInThrottle } from './sign-in/sign-in-throttle.ts';
import { SignInController } from './sign-in/sign-in.controller.ts';
import { SignInResolver } from './sign-in/sign-in.resolver.ts';
import { SignIns } from './sign-in/sign-ins.ts';
import { SsoMembers } from './sign-in/sso-members.ts';
import { SsoProviderStore } from './sign-in/sso-provider.store.ts';
import { SsoProviders } from './sign-in/sso-providers.ts';
import { SsoRequirements } from './sign-in/sso-requirements.ts';
import { SsoTrialStore } from './sign-in/sso-trial.store.ts';
import { SsoTrials } from './sign-in/sso-trials.ts';
import { SsoController } from './sign-in/sso.controller.ts';

const exported = [
  ...[OrganisationStore, ProjectStore, ProjectRegister],
  ...[
    ApiTokenStore,
    ApiTokens,
    SessionStore,
    Sessions,
    Actors,
    RuntimeCredentialStore,
    RuntimeCredentials,
  ],
  ...[SigningKeys, RuntimeTokens],
  ...[SignInThrottle, ClientStore, AuthorizationStore, Authorizations],
  ...[UserStore, MemberStore, Members, Departures, SsoRequirements, Mailer],
];

/** Organisations, their people, and how a caller proves who they are. */
@Module({
  imports: [OversightModule],
  controllers: [SignInController, SsoController, ForgotPasswordController, ScimController],
  providers: [
    ...exported,
    ...[Organisations, OrganisationsResolver, ApiTokensResolver, SigningKeyStore],
    ...[RemovalStore, SignInLinkStore, LastAdmin, Groups, PeopleResolver, GroupsResolver],
    ...[SignIns, SignInAttemptStore, Passwords, SignInResolver, ClientsResolver],
    ...[SsoProviderStore, SsoProviders, SsoMembers, SsoTrialStore, SsoTrials],
    ...[SsoRequirementStore, SessionsResolver, InvitationMails],
    ...[ScimStore, ScimUsers, ScimGroups, ScimResolver],
    { provide: APP_GUARD, useClass: PermissionGuard },
  ],
  exports: exported,
})
export class IdentityModule {}
