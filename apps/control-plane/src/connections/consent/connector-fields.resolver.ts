import { Context, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { batched, type GraphqlContext } from '../../platform/graphql/context.ts';
import { ConnectorType } from '../../projects/api/resource.types.ts';
import { GrantStore } from '../grants/grant.store.ts';
import { RegistrationStore } from '../grants/registration.store.ts';
import { Registrations } from '../grants/registrations.ts';
import { accountFor } from '../targets/account.ts';
import { clientNode, grantNode } from './connection-nodes.ts';
import { GrantType, OAuthClientType } from './connection.types.ts';

/** A connector's OAuth fields. Each costs one statement for a whole page of connectors. */
@Resolver(() => ConnectorType)
export class ConnectorFieldsResolver {
  constructor(
    private readonly grants: GrantStore,
    private readonly registrationStore: RegistrationStore,
    private readonly registrations: Registrations,
  ) {}

  @ResolveField(() => String, {
    description: 'The redirect URL to give a provider when registering by hand.',
  })
  oauthRedirectUrl(): string {
    return this.registrations.redirectUri;
  }

  @ResolveField(() => OAuthClientType, {
    nullable: true,
    description: 'Null until Discover or the first consent.',
  })
  async oauthClient(
    @Parent() { stored }: ConnectorType,
    @Context() context: GraphqlContext,
  ): Promise<OAuthClientType | undefined> {
    const registration = await batched(context, 'registrations', stored.id, async (ids) => {
      const rows = await this.registrationStore.current(ids);
      return ids.map((id) => rows.find(({ connectorId }) => connectorId === id));
    });
    return registration && clientNode(stored, registration);
  }

  @ResolveField(() => GrantType, {
    nullable: true,
    description: 'The one grant of `oauth_shared` or `client_credentials`.',
  })
  async sharedGrant(
    @Parent() { stored }: ConnectorType,
    @Context() context: GraphqlContext,
  ): Promise<GrantType | undefined> {
    if (!accountFor(stored)) return undefined;
    const grant = await batched(context, 'shared grants', stored.id, async (ids) => {
      const rows = await this.grants.shared(ids);
      return ids.map((id) => rows.find(({ connectorId }) => connectorId === id));
    });
    return grant && grantNode(grant);
  }
}
