import { Field, InputType, Int, ObjectType } from '@nestjs/graphql';
import { Payload } from '../../platform/graphql/payload.ts';

const described = {
  issuer: 'The issuer URL, under which `/.well-known/openid-configuration` is found.',
  domains:
    'A verified address in one of these gets an account at its first sign-in. Others need an invitation.',
  scopes: 'Some providers send groups only with a `groups` scope.',
  groupsClaim: 'The claim that lists groups, in the ID token or at UserInfo.',
  signInHours:
    'Members sign in afresh within this time, or their sessions and personal tokens lapse. From 1 to 720.',
};

@ObjectType({ description: 'An OpenID Connect provider. Its client secret cannot be read.' })
export class SsoProvider {
  @Field({ description: described.issuer }) issuer!: string;
  @Field() clientId!: string;
  @Field(() => [String], { description: described.domains }) domains!: string[];
  @Field(() => [String], { description: described.scopes }) scopes!: string[];
  @Field({ description: described.groupsClaim }) groupsClaim!: string;
  @Field(() => Int, { description: described.signInHours }) signInHours!: number;
}

@InputType({ description: 'All the settings of an OpenID Connect provider.' })
export class SsoProviderInput {
  @Field({ description: described.issuer }) issuer!: string;
  @Field() clientId!: string;
  @Field(() => String, {
    nullable: true,
    description: 'Leave it out to keep the stored one, for the same issuer and client.',
  })
  clientSecret?: string | null;
  @Field(() => [String], { description: described.domains }) domains!: string[];
  @Field(() => [String], {
    description: described.scopes,
    defaultValue: ['openid', 'email', 'profile'],
  })
  scopes!: string[];
  @Field({ description: described.groupsClaim, defaultValue: 'groups' }) groupsClaim!: string;
  @Field(() => Int, { description: described.signInHours, defaultValue: 24 }) signInHours!: number;
}

@ObjectType({ description: 'Who the account in a test would be here.' })
export class SsoTestOutcome {
  @Field(() => String, { nullable: true, description: 'Why it would not get in.' })
  failure?: string;
  @Field(() => String, { nullable: true }) email?: string;
  @Field(() => String, { nullable: true }) name?: string;
  @Field(() => [String], { description: 'What policies would read.' }) groups!: string[];
  @Field() newMember!: boolean;
  @Field() orgAdmin!: boolean;
}

@ObjectType({ description: 'Settings that are being tested. They are kept for an hour.' })
export class SsoTest extends SsoProvider {
  @Field(() => SsoTestOutcome, {
    nullable: true,
    description: 'Null until the provider has answered.',
  })
  outcome!: SsoTestOutcome | null;
}

@ObjectType({ description: 'No password opens the organisation.' })
export class SsoRequirement {
  @Field(() => String, {
    nullable: true,
    description: 'The admin whose recovery link works, if any.',
  })
  recoveryHolder!: string | null;
}

@ObjectType({ description: "The organisation's single sign-on." })
export class SingleSignOn {
  @Field({ description: 'Register this at the provider.' }) redirectUri!: string;
  @Field({ description: 'Opening this begins a sign-in.' }) signInUrl!: string;
  @Field(() => SsoProvider, { nullable: true, description: 'Null until it is set up.' })
  provider?: SsoProvider;
  @Field(() => SsoTest, { nullable: true, description: "The caller's latest test." })
  test?: SsoTest;
  @Field(() => SsoRequirement, { nullable: true }) requirement?: SsoRequirement;
}

@ObjectType({ description: 'The outcome of a change to single sign-on.' })
export class SingleSignOnPayload extends Payload {
  @Field(() => SingleSignOn, { nullable: true }) singleSignOn?: SingleSignOn;
}

@ObjectType({ description: 'A test that has begun.' })
export class SsoTestPayload extends Payload {
  @Field(() => String, { nullable: true, description: 'Open it where you are signed in.' })
  url?: string;
}

@ObjectType({ description: 'The outcome of requiring single sign-on.' })
export class SsoRequirementPayload extends Payload {
  @Field(() => String, { nullable: true, description: 'The way back in. It is shown only now.' })
  recoveryUrl?: string;
}
