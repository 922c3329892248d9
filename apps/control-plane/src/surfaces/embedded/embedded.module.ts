import { Module } from '@nestjs/common';
import { ConsentModule } from '../../connections/consent/consent.module.ts';
import { IdentityModule } from '../../identity/identity.module.ts';
import { EmbeddedUsers } from './embedded-users.ts';
import { EmbeddedController } from './embedded.controller.ts';
import { EmbeddedResolver } from './embedded.resolver.ts';

@Module({
  imports: [ConsentModule, IdentityModule],
  controllers: [EmbeddedController],
  providers: [EmbeddedUsers, EmbeddedResolver],
})
export class EmbeddedModule {}
