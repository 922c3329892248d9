import { Args, Context, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { z } from 'zod';
import { parse } from '#server';
import type { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { batched, type GraphqlContext } from '../../platform/graphql/context.ts';
import { asPayload } from '../../platform/graphql/payload.ts';
import { EmbeddedUser } from '../../identity/people/people.types.ts';
import { hostId } from '../../access/tokens/host-id.ts';
import { EmbeddedUsers } from './embedded-users.ts';
import {
  CustomerArgs,
  EmbeddedConnection,
  ErasurePayload,
  HostDisconnectArgs,
  HostDisconnectionPayload,
  HostUserArgs,
} from './embedded.types.ts';

const customer = z.object({ customerId: hostId });
const user = z.object({ externalUserId: hostId, customerId: hostId.nullish() });

@Allow('host')
@Resolver(() => EmbeddedUser)
export class EmbeddedResolver {
  constructor(private readonly users: EmbeddedUsers) {}

  @ResolveField(() => [EmbeddedConnection])
  connections(
    @Parent() { id }: EmbeddedUser,
    @Context() context: GraphqlContext,
  ): Promise<EmbeddedConnection[]> {
    return batched(context, 'embedded connections', id, (ids) => this.users.connectionsOf(ids));
  }

  @Mutation(() => HostDisconnectionPayload, {
    description: "Deletes an embedded user's grants, then asks the providers to revoke them.",
  })
  disconnectEmbeddedUser(
    @CurrentActor() actor: Actor,
    @CurrentProject() project: ProjectRef,
    @Args() args: HostDisconnectArgs,
  ): Promise<HostDisconnectionPayload> {
    return asPayload(async () => ({
      disconnected: await this.users.disconnect(actor, project, parse(user, args), args.connector),
    }));
  }

  @Mutation(() => ErasurePayload, {
    description:
      "Deletes an embedded user's grants, conversations, runs and memory, and ends their tokens. Audit records stay.",
  })
  eraseEmbeddedUser(
    @CurrentActor() actor: Actor,
    @CurrentProject() project: ProjectRef,
    @Args() args: HostUserArgs,
  ): Promise<ErasurePayload> {
    return asPayload(async () => ({
      erased: await this.users.eraseUser(actor, project, parse(user, args)),
    }));
  }

  @Mutation(() => ErasurePayload, {
    description: 'Erases every user of one customer, anonymous ones too.',
  })
  eraseCustomer(
    @CurrentActor() actor: Actor,
    @CurrentProject() project: ProjectRef,
    @Args() args: CustomerArgs,
  ): Promise<ErasurePayload> {
    return asPayload(async () => ({
      erased: await this.users.eraseCustomer(actor, project, parse(customer, args).customerId),
    }));
  }
}
