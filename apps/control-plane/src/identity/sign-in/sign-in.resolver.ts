import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Allow, CurrentActor } from '../../platform/permissions/allow.ts';
import type { GraphqlContext } from '../../platform/graphql/context.ts';
import { asPayload, Payload } from '../../platform/graphql/payload.ts';
import { Passwords } from './passwords.ts';
import { SingleSignOn, SingleSignOnPayload, SsoProviderInput } from './sign-in.types.ts';
import { SsoProviders } from './sso-providers.ts';

@Resolver()
export class SignInResolver {
  constructor(
    private readonly providers: SsoProviders,
    private readonly passwords: Passwords,
  ) {}

  @Allow('org_admin')
  @Query(() => SingleSignOn, {
    description: 'The single sign-on settings, and the URLs that go with them.',
  })
  singleSignOn(@CurrentActor() actor: Actor): Promise<SingleSignOn> {
    return this.providers.read(actor.orgId);
  }

  @Allow('org_admin')
  @Mutation(() => SingleSignOnPayload, {
    description: "Sets the identity provider, after reading the issuer's metadata.",
  })
  setSingleSignOn(
    @CurrentActor() actor: Actor,
    @Args('input') input: SsoProviderInput,
  ): Promise<SingleSignOnPayload> {
    return asPayload(async () => ({ singleSignOn: await this.providers.set(actor, input) }));
  }

  @Allow('org_admin')
  @Mutation(() => Payload, {
    description:
      'Turns single sign-on off, and signs out those who used it. They need a password reset link.',
  })
  removeSingleSignOn(@CurrentActor() actor: Actor): Promise<Payload> {
    return asPayload(() => this.providers.remove(actor));
  }

  @Allow('member')
  @Mutation(() => Payload, {
    description: "Changes the caller's password, and ends their other sessions.",
  })
  changePassword(
    @CurrentActor() actor: Actor,
    @Context() { request }: GraphqlContext,
    @Args('currentPassword') currentPassword: string,
    @Args('newPassword') newPassword: string,
  ): Promise<Payload> {
    return asPayload(() => this.passwords.change(actor, request, { currentPassword, newPassword }));
  }
}
