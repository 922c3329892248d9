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

@ObjectType({ description: "The organisation's single sign-on." })
export class SingleSignOn {
  @Field({ description: 'Register this at the provider.' }) redirectUri!: string;
  @Field({ description: 'Opening this begins a sign-in.' }) signInUrl!: string;
  @Field(() => SsoProvider, { nullable: true, description: 'Null until it is set up.' })
  provider?: SsoProvider;
}

@ObjectType({ description: 'The outcome of a change to single sign-on.' })
export class SingleSignOnPayload extends Payload {
  @Field(() => SingleSignOn, { nullable: true }) singleSignOn?: SingleSignOn;
}
