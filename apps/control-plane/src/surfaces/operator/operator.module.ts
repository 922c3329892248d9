import { Module } from '@nestjs/common';
import { IdentityModule } from '../../identity/identity.module.ts';
import { FirstAdmins } from './first-admins.ts';
import { RuntimeCredentialIssuer } from './runtime-credential-issuer.ts';

/** What the operator's commands call. It has no routes. */
@Module({
  imports: [IdentityModule],
  providers: [FirstAdmins, RuntimeCredentialIssuer],
})
export class OperatorModule {}
