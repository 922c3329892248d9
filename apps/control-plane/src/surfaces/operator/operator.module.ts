import { Module } from '@nestjs/common';
import { PeopleModule } from '../../identity/people/people.module.ts';
import { TenantsModule } from '../../identity/organisations/tenants.module.ts';
import { FirstAdmins } from './first-admins.ts';
import { RuntimeCredentialIssuer } from './runtime-credential-issuer.ts';

/** What the operator's commands call. It has no routes. */
@Module({
  imports: [PeopleModule, TenantsModule],
  providers: [FirstAdmins, RuntimeCredentialIssuer],
})
export class OperatorModule {}
