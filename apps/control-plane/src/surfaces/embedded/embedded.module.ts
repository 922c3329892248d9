import { Module } from '@nestjs/common';
import { ConsentModule } from '../../connections/consent/consent.module.ts';
import { PeopleModule } from '../../identity/people/people.module.ts';
import { EmbeddedUsers } from './embedded-users.ts';
import { EmbeddedController } from './embedded.controller.ts';
import { EmbeddedResolver } from './embedded.resolver.ts';

@Module({
  imports: [ConsentModule, PeopleModule],
  controllers: [EmbeddedController],
  providers: [EmbeddedUsers, EmbeddedResolver],
})
export class EmbeddedModule {}
