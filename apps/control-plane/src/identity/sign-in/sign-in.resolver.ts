import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Allow, CurrentActor } from '../../platform/permissions/allow.ts';
import type { GraphqlContext } from '../../platform/graphql/context.ts';
import { asPayload, Payload } from '../../platform/graphql/payload.ts';
import { Passwords } from './passwords.ts';
import {
  SingleSignOn,
  SingleSignOnPayload,
  SsoProviderInput,
  SsoRequirementPayload,
  SsoTestPayload,
} from './sign-in.types.ts';
import { SsoProviders } from './sso-providers.ts';
import { SsoRequirements } from './sso-requirements.ts';
import { SsoTrials } from './sso-trials.ts';

@Resolver()
export class SignInResolver {
  constructor(
    private readonly providers: SsoProviders,
    private readonly passwords: Passwords,
    private readonly trials: SsoTrials,
    private readonly requirements: SsoRequirements,
  ) {}

  @Allow('org_admin')
  @Query(() => SingleSignOn, {
    description: 'The single sign-on settings, and the URLs that go with them.',
  })
  singleSignOn(@CurrentActor() actor: Actor): Promise<SingleSignOn> {
    return this.providers.read(actor);
  }

  @Allow('org_admin')
  @Mutation(() => SsoTestPayload, {
    description:
      'Begins a round trip with these settings, which changes nothing. Its outcome is in `singleSignOn.test`.',
  })
  testSingleSignOn(
    @CurrentActor() actor: Actor,
    @Args('input') input: SsoProviderInput,
  ): Promise<SsoTestPayload> {
    return asPayload(async () => ({ url: await this.trials.begin(actor, input) }));
  }

  @Allow('org_admin')
  @Mutation(() => SsoRequirementPayload, {
    description:
      'Shuts passwords out, or lets them back in. Each `true` replaces the recovery link.',
  })
  requireSingleSignOn(
    @CurrentActor() actor: Actor,
    @Args('required') required: boolean,
  ): Promise<SsoRequirementPayload> {
    return asPayload(async () =>
      required
        ? { recoveryUrl: await this.requirements.impose(actor) }
        : this.requirements.lift(actor),
    );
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
