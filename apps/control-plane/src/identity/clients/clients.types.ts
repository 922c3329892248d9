import { Field, ID, ObjectType } from '@nestjs/graphql';
import { Connection } from '../../platform/graphql/pages.ts';

@ObjectType({ description: 'An MCP client that a member has let use one MCP server as them.' })
export class AuthorizedClient {
  @Field(() => ID) id!: string;
  @Field({ description: 'The URL of its metadata document, or the id that it registered.' })
  clientId!: string;
  @Field({ description: 'As the client gave it.' }) name!: string;
  @Field({ description: "Its document's host, or else where its sign-in returned to." })
  host!: string;
  @Field({ description: "The project's slug." }) project!: string;
  @Field({ description: 'The name of the MCP server.' }) server!: string;
  @Field({ description: 'Whom it acts as, by e-mail address.' }) owner!: string;
  @Field({ description: 'Whether `allowedClients` lets it in.' }) permitted!: boolean;
  @Field() createdAt!: Date;
  @Field({ description: 'When it last got a token, which one in use does every hour.' })
  refreshedAt!: Date;
}

export const AuthorizedClientConnection = Connection(AuthorizedClient, 'AuthorizedClient');
