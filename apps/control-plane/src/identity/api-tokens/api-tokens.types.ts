import { Field, ID, InputType, ObjectType } from '@nestjs/graphql';
import { enumType } from '../../platform/graphql/enum-type.ts';
import { Connection } from '../../platform/graphql/pages.ts';
import { Payload } from '../../platform/graphql/payload.ts';
import type { ApiScope } from '../../platform/permissions/actor.ts';

const TokenScope = enumType<ApiScope>('TokenScope', 'What a token opens.', {
  admin: "This API. A personal token has its member's roles.",
  tokens: 'Vouching for embedded users. Service tokens only.',
  scim: "SCIM, and nothing else. An organisation's service tokens only.",
  chat: "A runtime's chat. Personal tokens for one project only.",
  invoke: 'Calling tools and flows on a runtime. Personal tokens for one project only.',
  mcp: "A runtime's MCP servers. Personal tokens for one project only.",
});

@ObjectType({ description: 'A service token, or a personal token, which acts as its member.' })
export class ApiToken {
  @Field(() => ID) id!: string;
  @Field() name!: string;
  @Field(() => [TokenScope]) scopes!: ApiScope[];
  @Field(() => String, {
    nullable: true,
    description: 'The slug of the one project that it is for.',
  })
  project!: string | null;
  @Field(() => String, {
    nullable: true,
    description: "A personal token's member, by e-mail address.",
  })
  owner!: string | null;
  @Field(() => String, { nullable: true }) createdBy!: string | null;
  @Field() createdAt!: Date;
  @Field(() => Date, { nullable: true }) expiresAt!: Date | null;
  @Field(() => Date, { nullable: true, description: 'To within five minutes.' })
  lastUsedAt!: Date | null;
}

export const ApiTokenConnection = Connection(ApiToken, 'ApiToken');

@InputType({ description: 'A new token. It cannot outlast a token that makes it.' })
export class TokenInput {
  @Field() name!: string;
  @Field(() => [TokenScope]) scopes!: ApiScope[];
  @Field(() => Date, {
    nullable: true,
    description:
      'Without it a service token lasts until it is revoked, and a personal token 90 days.',
  })
  expiresAt?: Date | null;
}

@ObjectType({ description: 'The outcome of making a token.' })
export class TokenPayload extends Payload {
  @Field(() => ApiToken, { nullable: true }) token?: ApiToken;
  @Field(() => String, { nullable: true, description: 'The bearer token. Shown only now.' })
  secret?: string;
}
