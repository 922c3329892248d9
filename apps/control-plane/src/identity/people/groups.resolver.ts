import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Page } from '../../platform/graphql/pages.ts';
import { asPayload, Payload } from '../../platform/graphql/payload.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Allow, CurrentActor } from '../../platform/permissions/allow.ts';
import { Groups } from './groups.ts';
import { MemberStore } from './member.store.ts';
import { type Group, GroupConnection, SearchArgs } from './people.types.ts';

const ids = { type: () => [ID], description: 'Up to 1,000 members.' };

@Allow('org_admin')
@Resolver()
export class GroupsResolver {
  constructor(
    private readonly members: MemberStore,
    private readonly assigned: Groups,
  ) {}

  @Query(() => GroupConnection, {
    description: 'Groups, by name. `people(group:)` lists the members of one.',
  })
  groups(@CurrentActor() actor: Actor, @Args() args: SearchArgs): Promise<Page<Group>> {
    return this.members.groups(actor.orgId, args);
  }

  @Mutation(() => Payload, { description: 'Assigns members to a group, which need not exist yet.' })
  addToGroup(
    @CurrentActor() actor: Actor,
    @Args('group') group: string,
    @Args('people', ids) people: string[],
  ): Promise<Payload> {
    return asPayload(() => this.assigned.change(actor, 'add', { group, people }));
  }

  @Mutation(() => Payload, {
    description: 'Takes members out of a group, unless their identity provider gives it too.',
  })
  removeFromGroup(
    @CurrentActor() actor: Actor,
    @Args('group') group: string,
    @Args('people', ids) people: string[],
  ): Promise<Payload> {
    return asPayload(() => this.assigned.change(actor, 'remove', { group, people }));
  }

  @Mutation(() => Payload, {
    description: 'Takes everyone out of a group that they were assigned to.',
  })
  deleteGroup(@CurrentActor() actor: Actor, @Args('group') group: string): Promise<Payload> {
    return asPayload(() => this.assigned.delete(actor, group));
  }
}
