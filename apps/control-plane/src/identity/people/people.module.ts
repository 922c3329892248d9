import { Module } from '@nestjs/common';
import { SignInModule } from '../sign-in/sign-in.module.ts';
import { Departures } from './departures.ts';
import { Directory } from './directory.ts';
import { GroupsResolver } from './groups.resolver.ts';
import { Groups } from './groups.ts';
import { Members } from './members.ts';
import { PeopleResolver } from './people.resolver.ts';

@Module({
  imports: [SignInModule],
  providers: [Directory, Members, Departures, Groups, PeopleResolver, GroupsResolver],
  exports: [Directory, Members, Departures],
})
export class PeopleModule {}
