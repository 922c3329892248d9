import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { type Page, PageArgs } from '../../platform/graphql/pages.ts';
import { asPayload, Payload } from '../../platform/graphql/payload.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Allow, CurrentActor } from '../../platform/permissions/allow.ts';
import { OrganisationStore } from '../organisations/organisation.store.ts';
import { AuthorizationStore } from './authorization.store.ts';
import { Authorizations } from './authorizations.ts';
import { type AuthorizedClient, AuthorizedClientConnection } from './clients.types.ts';

const entries =
  "Hosts, apps' schemes and URLs of metadata documents. Null is any client, and an empty list none.";

@Resolver()
export class ClientsResolver {
  constructor(
    private readonly organisations: OrganisationStore,
    private readonly store: AuthorizationStore,
    private readonly authorizations: Authorizations,
  ) {}

  @Allow('member')
  @Query(() => AuthorizedClientConnection, {
    description: "The caller's MCP clients, newest first.",
  })
  myClients(@CurrentActor() actor: Actor, @Args() page: PageArgs): Promise<Page<AuthorizedClient>> {
    return this.store.page(actor.orgId, actor.member!.id, page);
  }

  @Allow('org_admin')
  @Query(() => AuthorizedClientConnection, {
    description: "Every member's MCP clients, or one's, newest first.",
  })
  organisationClients(
    @CurrentActor() actor: Actor,
    @Args() page: PageArgs,
    @Args('person', { type: () => ID, nullable: true }) person?: string | null,
  ): Promise<Page<AuthorizedClient>> {
    return this.store.page(actor.orgId, person ?? null, page);
  }

  @Allow('org_admin')
  @Query(() => [String], {
    nullable: true,
    description: `Which MCP clients may sign in. ${entries}`,
  })
  async allowedClients(@CurrentActor() actor: Actor): Promise<string[] | null> {
    return (await this.organisations.get(actor.orgId)).allowedClients;
  }

  @Allow('org_admin')
  @Mutation(() => Payload, {
    description: 'Limits which MCP clients may sign in. Others that have signed in stop at once.',
  })
  setAllowedClients(
    @CurrentActor() actor: Actor,
    @Args('clients', { type: () => [String], nullable: true, description: entries })
    clients?: string[] | null,
  ): Promise<Payload> {
    return asPayload(async () => this.authorizations.limit(actor, clients ?? null));
  }

  @Allow('caller')
  @Mutation(() => Payload, {
    description: "Ends an MCP client's access: one of the caller's own, or as an org admin any.",
  })
  revokeClient(
    @CurrentActor() actor: Actor,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<Payload> {
    return asPayload(() => this.authorizations.revoke(actor, id));
  }
}
