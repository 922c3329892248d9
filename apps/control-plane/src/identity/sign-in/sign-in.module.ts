import { Module } from '@nestjs/common';
import { Accounts } from './accounts.ts';
import { Attempts } from './sign-in-throttle.ts';
import { Passwords } from './passwords.ts';
import { SignInLinks } from '../people/sign-in-links.ts';
import { SignInController } from './sign-in.controller.ts';
import { SignInResolver } from './sign-in.resolver.ts';
import { SsoMembers } from './sso-members.ts';
import { SsoProviders } from './sso-providers.ts';
import { SsoController } from './sso.controller.ts';

@Module({
  controllers: [SignInController, SsoController],
  providers: [Accounts, Attempts, Passwords, SignInLinks, SsoMembers, SsoProviders, SignInResolver],
  exports: [SignInLinks],
})
export class SignInModule {}
