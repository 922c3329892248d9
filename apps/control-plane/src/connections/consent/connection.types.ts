import { Field, ID, ObjectType } from '@nestjs/graphql';
import type { ConsentStatus, Disconnection, GrantState } from '#contracts';
import { enumType } from '../../platform/graphql/enum-type.ts';
import { Connection } from '../../platform/graphql/pages.ts';
import { Payload } from '../../platform/graphql/payload.ts';
import type { ClientSource } from '../grants/registration.entity.ts';

export const GrantStateEnum = enumType<GrantState>(
  'GrantState',
  'A grant whose provider is unavailable is kept, and recovers by itself.',
  ['connected', 'needs_reconnect', 'provider_unavailable'],
);
const ClientSourceEnum = enumType<ClientSource>(
  'OAuthClientSource',
  'Pre-registered, a client ID metadata document, or dynamic registration.',
  ['configured', 'document', 'dynamic'],
);
const ConsentStateEnum = enumType<ConsentStatus['state']>(
  'ConsentState',
  'How an attempt to connect stands.',
  ['pending', 'connected', 'failed', 'expired'],
);
const RevocationEnum = enumType<Disconnection['revocation']>(
  'Revocation',
  'What came of asking the provider to revoke the tokens. The grant is deleted here in any case.',
  ['revoked', 'failed', 'unsupported', 'no_grant'],
);

@ObjectType('Grant', {
  description: 'An account that is connected to a connector. Its tokens cannot be read.',
})
export class GrantType {
  @Field(() => ID) accountId!: string;
  @Field(() => String, { nullable: true, description: "Its owner's name for the account." })
  name!: string | null;
  @Field(() => ID, { nullable: true, description: 'Null for a grant that everyone shares.' })
  userId!: string | null;
  @Field(() => String, {
    nullable: true,
    description: "Who consented: a member's e-mail address, or an embedded user's external id.",
  })
  connectedBy!: string | null;
  @Field({
    description: 'A shared grant goes on acting as the account of someone who has been removed.',
  })
  connectedByRemovedUser!: boolean;
  @Field(() => GrantStateEnum) state!: GrantState;
  @Field(() => String, { nullable: true, description: 'Where the provider reveals it.' })
  account?: string;
  @Field(() => [String]) scopes!: string[];
  @Field(() => [String], {
    description: 'Scopes that the server has asked for. Connecting again requests them.',
  })
  wantedScopes!: string[];
  @Field(() => Date) connectedAt!: Date;
  @Field(() => Date, {
    nullable: true,
    description: 'Set when there is no refresh token, so that the grant will end.',
  })
  lapsesAt?: Date;
  @Field(() => String, { nullable: true, description: 'Why the last refresh failed.' }) problem!:
    string | null;
}

export const GrantConnection = Connection(GrantType, 'Grant');

@ObjectType('OAuthClient', {
  description: 'What discovery found, and the client that new consents use.',
})
export class OAuthClientType {
  @Field() issuer!: string;
  @Field() tokenEndpoint!: string;
  @Field() clientId!: string;
  @Field(() => ClientSourceEnum) source!: ClientSource;
  @Field(() => [String], { description: 'The scopes that a consent asks for.' }) scopes!: string[];
  @Field(() => Date) registeredAt!: Date;
}

@ObjectType('ConsentTicket', {
  description: 'Pass `ticket` to the popup by `postMessage`, never in a URL.',
})
export class ConsentTicketType {
  @Field() ticket!: string;
  @Field(() => ID) consentId!: string;
  @Field() popupUrl!: string;
  @Field({ description: 'In ISO 8601.' }) expiresAt!: string;
}

@ObjectType('ConsentStatus', {
  description: 'How an attempt to connect stands, and why it failed.',
})
export class ConsentStatusType {
  @Field(() => ConsentStateEnum) state!: ConsentStatus['state'];
  @Field(() => String, { nullable: true }) message?: string;
}

@ObjectType({ description: 'The outcome of Discover.' })
export class DiscoveryPayload extends Payload {
  @Field(() => OAuthClientType, { nullable: true }) client?: OAuthClientType;
}

@ObjectType({ description: 'The outcome of asking for a ticket.' })
export class ConsentTicketPayload extends Payload {
  @Field(() => ConsentTicketType, { nullable: true }) ticket?: ConsentTicketType;
}

@ObjectType({ description: 'The outcome of a disconnect.' })
export class DisconnectionPayload extends Payload {
  @Field(() => RevocationEnum, { nullable: true }) revocation?: Disconnection['revocation'];
}
