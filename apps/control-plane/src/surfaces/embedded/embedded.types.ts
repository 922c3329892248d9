import { ArgsType, Field, Int, ObjectType } from '@nestjs/graphql';
import type { GrantState } from '#contracts';
import { GrantStateEnum } from '../../connections/consent/connection.types.ts';
import { Payload } from '../../platform/graphql/payload.ts';
import { ProjectArgs } from '../../platform/graphql/project-args.ts';

@ObjectType('EmbeddedUserGrant', { description: 'An account that an embedded user has connected.' })
export class EmbeddedConnection {
  @Field({ description: "The connector's slug." }) connector!: string;
  @Field(() => GrantStateEnum) state!: GrantState;
  @Field() connectedAt!: Date;
}

@ArgsType()
export class HostUserArgs extends ProjectArgs {
  @Field() externalUserId!: string;
  @Field(() => String, { nullable: true, description: 'Without it, the user who has no customer.' })
  customerId?: string | null;
}

@ArgsType()
export class HostDisconnectArgs extends HostUserArgs {
  @Field(() => String, { nullable: true, description: "The connector's slug. Without it, all." })
  connector?: string | null;
}

@ArgsType()
export class CustomerArgs extends ProjectArgs {
  @Field() customerId!: string;
}

@ObjectType({ description: 'The outcome of disconnecting an embedded user.' })
export class HostDisconnectionPayload extends Payload {
  @Field(() => Int, { nullable: true, description: 'How many grants were deleted.' })
  disconnected?: number;
}

@ObjectType({ description: 'The outcome of an erasure.' })
export class ErasurePayload extends Payload {
  @Field(() => Int, {
    nullable: true,
    description: 'How many users were erased. 0 if none was known.',
  })
  erased?: number;
}
