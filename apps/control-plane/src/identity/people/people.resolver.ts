import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Page } from '../../platform/graphql/pages.ts';
import { asPayload, Payload } from '../../platform/graphql/payload.ts';
import { ProjectArgs } from '../../platform/graphql/project-args.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { Departures } from './departures.ts';
import { MemberStore } from './member.store.ts';
import { Members } from './members.ts';
import {
  type EmbeddedUser,
  EmbeddedUserConnection,
  EmbeddedUsersArgs,
  LinkPayload,
  PeopleArgs,
  Person,
  PersonConnection,
  PersonInput,
  PersonPayload,
} from './people.types.ts';
import { UserStore } from './user.store.ts';

const id = { type: () => ID };

@Allow('org_admin')
@Resolver()
export class PeopleResolver {
  constructor(
    private readonly store: MemberStore,
    private readonly users: UserStore,
    private readonly members: Members,
    private readonly departures: Departures,
  ) {}

  @Allow('caller')
  @Query(() => Person, {
    nullable: true,
    description: 'The member who is calling. Null for a service token.',
  })
  async me(@CurrentActor() { orgId, member }: Actor): Promise<Person | undefined> {
    return member && this.store.find(orgId, member.id);
  }

  @Query(() => PersonConnection, {
    description: 'Members, by e-mail address. `search` reads address and name.',
  })
  people(@CurrentActor() actor: Actor, @Args() args: PeopleArgs): Promise<Page<Person>> {
    return this.store.page(actor.orgId, args);
  }

  @Query(() => Person, { nullable: true, description: 'One member.' })
  person(
    @CurrentActor() actor: Actor,
    @Args('id', id) personId: string,
  ): Promise<Person | undefined> {
    return this.store.find(actor.orgId, personId);
  }

  @Allow('host')
  @Query(() => EmbeddedUserConnection, {
    description: "A project's embedded users, by customer and id. `search` reads both.",
  })
  embeddedUsers(
    @CurrentProject() project: ProjectRef,
    @Args() _project: ProjectArgs,
    @Args() args: EmbeddedUsersArgs,
  ): Promise<Page<EmbeddedUser>> {
    return this.users.embeddedPage(project, args);
  }

  @Mutation(() => LinkPayload, {
    description:
      'Adds a member, and gives a link that lasts 7 days. Until they sign in, inviting again replaces it.',
  })
  invitePerson(
    @CurrentActor() actor: Actor,
    @Args('email') email: string,
    @Args('input', { type: () => PersonInput, nullable: true }) input?: PersonInput | null,
  ): Promise<LinkPayload> {
    return asPayload(() => this.members.invite(actor, email, input ?? {}));
  }

  @Mutation(() => PersonPayload, {
    description: "Sets a member's roles, groups or attributes. It holds within a second.",
  })
  updatePerson(
    @CurrentActor() actor: Actor,
    @Args('id', id) personId: string,
    @Args('input') input: PersonInput,
  ): Promise<PersonPayload> {
    return asPayload(async () => ({ person: await this.members.update(actor, personId, input) }));
  }

  @Mutation(() => LinkPayload, {
    description:
      "Gives a link that sets a member's password, for 24 hours. Using it ends their sessions, personal tokens and grants.",
  })
  createPasswordResetLink(
    @CurrentActor() actor: Actor,
    @Args('id', id) personId: string,
  ): Promise<LinkPayload> {
    return asPayload(() => this.members.resetLink(actor, personId));
  }

  @Mutation(() => Payload, {
    description:
      'Stops a member or an embedded user within a second, or lifts that. Their grants and tokens stay.',
  })
  setPersonSuspended(
    @CurrentActor() actor: Actor,
    @Args('id', id) personId: string,
    @Args('suspended') suspended: boolean,
  ): Promise<Payload> {
    return asPayload(() => this.departures[suspended ? 'suspend' : 'resume'](actor, personId));
  }

  @Mutation(() => Payload, {
    description:
      'Deletes a member or an embedded user with their tokens and conversations, and revokes their grants. A member needs a new invitation to come back, by single sign-on too.',
  })
  removePerson(@CurrentActor() actor: Actor, @Args('id', id) personId: string): Promise<Payload> {
    return asPayload(() => this.departures.remove(actor, personId));
  }
}
