import { ArgsType, Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { enumType } from '../../platform/graphql/enum-type.ts';
import { JsonScalar } from '../../platform/graphql/json.scalar.ts';
import { Connection, PageArgs } from '../../platform/graphql/pages.ts';
import { Payload } from '../../platform/graphql/payload.ts';

export const PersonStatus = enumType(
  'PersonStatus',
  'Whether a member can sign in. `invited` lasts until their first sign-in.',
  ['invited', 'active', 'suspended'],
);
export type PersonStatus = keyof typeof PersonStatus;

export const SignInMethod = enumType('SignInMethod', 'How a member signs in.', ['password', 'sso']);

export const MailState = enumType(
  'MailState',
  'What became of an e-mail. `sent` says that the mail server took it.',
  ['sending', 'sent', 'failed', 'over_limit'],
);
export type MailState = keyof typeof MailState;

const described = {
  orgAdmin: 'An admin of the organisation, and so of every project.',
  aiAccess: 'Whether they may chat and call tools.',
  adminOf: 'The slugs of the projects that they were made an admin of.',
  attributes: 'Custom attributes, which policies read as `.user.NAME`.',
};

@ObjectType({ description: 'A member of the organisation.' })
export class Person {
  @Field(() => ID) id!: string;
  @Field() email!: string;
  @Field(() => String, { nullable: true }) name!: string | null;
  @Field(() => PersonStatus) status!: PersonStatus;
  @Field({ description: 'They are invited, but their link has expired or was cancelled.' })
  invitationEnded!: boolean;
  @Field(() => MailState, {
    nullable: true,
    description: 'Null unless their pending invitation was to go by e-mail.',
  })
  invitationMail!: MailState | null;
  @Field({ description: described.orgAdmin }) orgAdmin!: boolean;
  @Field({ description: described.aiAccess }) aiAccess!: boolean;
  @Field(() => [String], { description: described.adminOf }) adminOf!: string[];
  @Field(() => [String], {
    description: 'What policies read: the assigned and the provider groups.',
  })
  groups!: string[];
  @Field(() => [String], { description: 'The groups that an admin gave them.' })
  assignedGroups!: string[];
  @Field(() => [String], { description: 'The groups in their last single sign-on.' })
  providerGroups!: string[];
  @Field(() => [String], { description: 'From the SCIM directory.' }) directoryGroups!: string[];
  @Field(() => JsonScalar, { description: described.attributes }) attributes!: object;
  @Field(() => SignInMethod, { nullable: true }) signInMethod!: keyof typeof SignInMethod | null;
  @Field(() => Date, { nullable: true }) signedInAt!: Date | null;
  @Field(() => Date, {
    nullable: true,
    description: 'With single sign-on: when their sessions and personal tokens lapse.',
  })
  signInDueAt!: Date | null;
  @Field() createdAt!: Date;
}

@ObjectType({
  description: 'A person in a host product, which vouches for them with a service token.',
})
export class EmbeddedUser {
  @Field(() => ID) id!: string;
  @Field() externalUserId!: string;
  @Field(() => String, { nullable: true }) customerId!: string | null;
  @Field() suspended!: boolean;
  @Field() createdAt!: Date;
}

@ObjectType({
  description: 'A name that members have among their groups. It exists while one does.',
})
export class Group {
  @Field() name!: string;
  @Field(() => Int) memberCount!: number;
  @Field({ description: 'Whether any member has it from the identity provider.' })
  fromProvider!: boolean;
}

export const PersonConnection = Connection(Person, 'Person');
export const EmbeddedUserConnection = Connection(EmbeddedUser, 'EmbeddedUser');
export const GroupConnection = Connection(Group, 'Group');

@ArgsType()
export class SearchArgs extends PageArgs {
  @Field(() => String, { nullable: true, description: 'Text to look for, in any case.' })
  search?: string | null;
}

@ArgsType()
export class EmbeddedUsersArgs extends SearchArgs {
  @Field(() => String, { nullable: true, description: 'Only the users of this customer.' })
  customerId?: string | null;
}

@ArgsType()
export class PeopleArgs extends SearchArgs {
  @Field(() => String, { nullable: true }) group?: string | null;
  @Field(() => PersonStatus, { nullable: true }) status?: PersonStatus | null;
  @Field(() => Boolean, { nullable: true }) orgAdmin?: boolean | null;
}

@InputType({
  description: 'What to set on a member. A field that is left out or null stays as it is.',
})
export class PersonInput {
  @Field(() => String, { nullable: true, description: 'Empty text clears it.' }) name?:
    string | null;
  @Field(() => Boolean, { nullable: true, description: described.orgAdmin }) orgAdmin?:
    boolean | null;
  @Field(() => Boolean, { nullable: true, description: described.aiAccess }) aiAccess?:
    boolean | null;
  @Field(() => [String], { nullable: true, description: described.adminOf }) adminOf?:
    string[] | null;
  @Field(() => [String], { nullable: true, description: 'Replaces their assigned groups.' })
  groups?: string[] | null;
  @Field(() => JsonScalar, { nullable: true, description: `${described.attributes} Replaces all.` })
  attributes?: unknown;
}

@ObjectType({
  description: 'A link that works once. Pass it on, unless `invitationMail` says that it was sent.',
})
export class OneTimeLink {
  @Field({ description: 'Shown only now.' }) url!: string;
  @Field() expiresAt!: Date;
}

@ObjectType({ description: 'The outcome of a change to a member.' })
export class PersonPayload extends Payload {
  @Field(() => Person, { nullable: true }) person?: Person;
}

@ObjectType({ description: 'A member, and the link with which they choose a password.' })
export class LinkPayload extends PersonPayload {
  @Field(() => OneTimeLink, { nullable: true }) link?: OneTimeLink;
}
