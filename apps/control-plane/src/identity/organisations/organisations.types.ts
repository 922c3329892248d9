import { Field, ObjectType } from '@nestjs/graphql';
import { Connection } from '../../platform/graphql/pages.ts';
import { Payload } from '../../platform/graphql/payload.ts';

const suspended = 'While this is set, no chat or call runs. Grants stay, and admins keep this API.';

@ObjectType({ description: 'A tenant: it holds projects, people and groups.' })
export class Organisation {
  @Field({ description: 'Permanent. People give it when they sign in.' }) slug!: string;
  @Field() name!: string;
  @Field(() => Date, { nullable: true, description: suspended }) suspendedAt!: Date | null;
  @Field() createdAt!: Date;
}

@ObjectType({ description: 'A set of resources and variables.' })
export class Project {
  @Field({ description: 'Permanent. Other operations take it as `project`.' }) slug!: string;
  @Field({ description: 'The `display_name` of its `gangway.yaml`, or else its slug.' })
  displayName!: string;
  @Field({ description: 'Whether the caller is an admin of it.' }) admin!: boolean;
  @Field(() => Date, { nullable: true, description: suspended }) suspendedAt!: Date | null;
  @Field() createdAt!: Date;
}

export const ProjectConnection = Connection(Project, 'Project');

@ObjectType({ description: 'The outcome of a change to the organisation.' })
export class OrganisationPayload extends Payload {
  @Field(() => Organisation, { nullable: true }) organisation?: Organisation;
}

@ObjectType({ description: 'The outcome of a change to a project.' })
export class ProjectPayload extends Payload {
  @Field(() => Project, { nullable: true }) project?: Project;
}
