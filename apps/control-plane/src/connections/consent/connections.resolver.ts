import { Args, ArgsType, Field, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { z } from 'zod';
import { authModeNames, authModes, authOf, GangwayError, type GrantState } from '#contracts';
import { parse } from '#server';
import { Database } from '../../platform/database/database.ts';
import { type Page, readPage } from '../../platform/graphql/pages.ts';
import { Payload } from '../../platform/graphql/payload.ts';
import { ProjectArgs, ProjectPageArgs } from '../../platform/graphql/project-args.ts';
import { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { GrantStore } from '../grants/grant.store.ts';
import { RegistrationStore } from '../grants/registration.store.ts';
import { Registrations } from '../grants/registrations.ts';
import { ConnectorAdmin, ConnectorArgs } from '../targets/connector-admin.ts';
import { clientNode, grantNode } from './connection-nodes.ts';
import {
  ConsentStatusType,
  ConsentTicketPayload,
  DisconnectionPayload,
  DiscoveryPayload,
  GrantConnection,
  GrantStateEnum,
  type GrantType,
} from './connection.types.ts';
import { Connections } from './connections.ts';
import { Consents } from './consents.ts';

@ArgsType()
class DisconnectArgs extends ConnectorArgs {
  @Field(() => ID, { nullable: true, description: 'Whose grant. Without it, the shared one.' })
  userId?: string | null;
  @Field(() => ID, { nullable: true, description: 'Which of their accounts. Without it, all.' })
  accountId?: string | null;
}

@ArgsType()
class GrantsArgs extends ProjectPageArgs {
  @Field({ description: "The connector's slug." }) connector!: string;
  @Field(() => GrantStateEnum, { nullable: true }) state?: GrantState | null;
}

@ArgsType()
class ConsentArgs extends ProjectArgs {
  @Field(() => ID) consentId!: string;
}

const optionalId = z.uuid().nullish();

@Allow('project_admin')
@Resolver()
export class ConnectionsResolver {
  constructor(
    private readonly database: Database,
    private readonly admin: ConnectorAdmin,
    private readonly registrations: Registrations,
    private readonly registrationStore: RegistrationStore,
    private readonly grantStore: GrantStore,
    private readonly consents: Consents,
    private readonly connections: Connections,
  ) {}

  @Query(() => GrantConnection, {
    description: 'Who has connected a connector, and how each grant stands.',
  })
  async grants(
    @CurrentProject() ref: ProjectRef,
    @Args() args: GrantsArgs,
  ): Promise<Page<GrantType>> {
    const { connector } = await this.admin.find(ref, args.connector);
    return readPage(
      args,
      ({ accountId }) => accountId,
      async (limit, after) => {
        const filter = { connectorId: connector.id, state: args.state, limit };
        const rows = await this.grantStore.page({ ...filter, after: parse(optionalId, after) });
        return rows.map(grantNode);
      },
    );
  }

  @Query(() => ConsentStatusType, {
    description: 'How your own attempt to connect stands. Poll it while the popup is open.',
  })
  async consentStatus(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() { consentId }: ConsentArgs,
  ): Promise<ConsentStatusType> {
    const { userId } = await this.principalOf(actor, ref);
    return this.consents.status(userId, parse(z.uuid(), consentId));
  }

  @Mutation(() => DiscoveryPayload, {
    description:
      "Finds a connector's authorization server, and registers a client there if it has none.",
  })
  discoverOAuth(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() args: ConnectorArgs,
  ): Promise<DiscoveryPayload> {
    return this.admin.mutate(actor, ref, args, async (target) => {
      if (!authOf(target.connector.spec).usesOAuth) {
        const modes = authModeNames.filter((name) => authModes[name].usesOAuth).join(', ');
        throw new GangwayError('invalid_request', `First set auth to one of ${modes}.`);
      }
      const user = (await this.admin.principal(actor, ref))?.user;
      const registration = await this.registrations.ensure(target, user);
      await this.admin.audit(target, { action: 'connector.discover' });
      return { client: clientNode(target.connector, registration) };
    });
  }

  @Mutation(() => ConsentTicketPayload, {
    description:
      'Begins Connect, on a disabled connector too: for everyone with `oauth_shared`, or your own account with `oauth`. The popup needs your session cookie.',
  })
  createConsentTicket(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() args: ConnectorArgs,
  ): Promise<ConsentTicketPayload> {
    return this.admin.mutate(actor, ref, args, async (target) => {
      return {
        ticket: await this.consents.issue(await this.principalOf(actor, ref), target, true),
      };
    });
  }

  @Mutation(() => DisconnectionPayload, {
    description: 'Deletes a grant, then asks the provider to revoke it.',
  })
  disconnect(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() args: DisconnectArgs,
  ): Promise<DisconnectionPayload> {
    return this.admin.mutate(actor, ref, args, async (target) => {
      const userId = parse(optionalId, args.userId) ?? null;
      return this.connections.disconnectAsAdmin(
        target,
        userId,
        parse(optionalId, args.accountId) ?? undefined,
      );
    });
  }

  @Mutation(() => Payload, {
    description:
      'Makes the next consent discover and register afresh. Existing grants go on unless the provider has changed.',
  })
  resetRegistration(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() args: ConnectorArgs,
  ): Promise<Payload> {
    return this.admin.mutate(actor, ref, args, async (target) => {
      await this.database.transaction(async () => {
        await this.registrationStore.reset(target.connector.id);
        await this.admin.audit(target, { action: 'connector.reset_registration' });
      });
    });
  }

  private async principalOf(actor: Actor, ref: ProjectRef): Promise<Principal> {
    const principal = await this.admin.principal(actor, ref);
    if (principal) return principal;
    throw new GangwayError('invalid_request', 'Consent needs a person. Sign in as a member.');
  }
}
