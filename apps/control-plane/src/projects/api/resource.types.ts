import type { Type } from '@nestjs/common';
import { Field, Int, InterfaceType, ObjectType } from '@nestjs/graphql';
import { type ResourceKind, resourceKinds } from '#contracts';
import { kinds } from '#project';
import { enumType } from '../../platform/graphql/enum-type.ts';
import { Connection } from '../../platform/graphql/pages.ts';
import { Payload, ProblemType } from '../../platform/graphql/payload.ts';
import type { ProjectState, StoredConnector, StoredResource } from '../resources/project-state.ts';
import { SecurityType, SpecFields } from './spec-fields.ts';

export const ResourceKindEnum = enumType(
  'ResourceKind',
  'As `type` in a file. The kind `project`, named `gangway`, is `gangway.yaml`.',
  resourceKinds,
);

@InterfaceType('Resource', {
  description: 'Anything that a file in a project folder can hold.',
  resolveType: ({ kind }: ResourceType) => kinds[kind].title,
})
export abstract class ResourceType {
  project!: ProjectState;
  /** Absent for a built-in resource that has not been edited. */
  stored?: StoredResource;

  @Field(() => ResourceKindEnum) kind!: ResourceKind;
  @Field({ description: 'Permanent.' }) name!: string;
  @Field(() => Int, {
    description:
      'Pass it to a mutation, which then fails if someone else has edited. 0 for a built-in resource.',
  })
  version!: number;
  @Field({ description: 'Its path in a project folder.' }) file!: string;
  @Field(() => [String], {
    description: 'The fields that hold a typed-in secret. No query returns the values.',
  })
  secretsSet!: string[];
  @Field(() => SecurityType, {
    nullable: true,
    description: 'Null allows everyone with AI access.',
  })
  security?: object;
}

function OfKind(kind: ResourceKind): ClassDecorator {
  const { title, about: description } = kinds[kind];
  return (type) => {
    SpecFields(kind, ['security', 'code'])(type);
    ObjectType(title, { description, implements: () => [ResourceType] })(type);
  };
}

@OfKind('connector')
export class ConnectorType extends ResourceType {
  declare stored: StoredConnector;

  @Field({ description: 'The same as `name`. It is part of each tool path.' }) slug!: string;
  @Field({ description: 'Whether a token is set. It cannot be read.' }) tokenSet!: boolean;
  @Field({ description: 'Only `suspendConnector` changes it.' }) suspended!: boolean;
}

function typeOf(kind: ResourceKind): Type<ResourceType> {
  if (kind === 'connector') return ConnectorType;
  @OfKind(kind)
  class KindType extends ResourceType {}
  return KindType;
}

export const resourceTypes = Object.fromEntries(resourceKinds.map((kind) => [kind, typeOf(kind)]));

export const ResourceConnection = Connection(ResourceType as new () => ResourceType, 'Resource');
export const ConnectorConnection = Connection(ConnectorType, 'Connector');

@ObjectType({ description: 'The outcome of saving a resource.' })
export class ResourcePayload extends Payload {
  @Field(() => ResourceType, { nullable: true }) resource?: ResourceType;
  @Field(() => [ProblemType], { nullable: true }) warnings?: ProblemType[];
}

@ObjectType({ description: 'The outcome of changing a connector.' })
export class ConnectorPayload extends Payload {
  @Field(() => ConnectorType, { nullable: true }) connector?: ConnectorType;
  @Field(() => [ProblemType], { nullable: true }) warnings?: ProblemType[];
}

@ObjectType('Revision', { description: 'One change of a resource.' })
export class RevisionType {
  @Field(() => Int) version!: number;
  @Field(() => String, { nullable: true, description: 'Null for a deletion.' }) source!:
    string | null;
  @Field(() => String, { nullable: true }) code!: string | null;
  @Field({ description: 'A unified diff from the version before.' }) diff!: string;
  @Field() author!: string;
  @Field({ description: '`deploy`, `api` or `rollback`.' }) origin!: string;
  @Field() createdAt!: Date;
}

export const RevisionConnection = Connection(RevisionType, 'Revision');

@ObjectType('DeletedResource', { description: 'A resource of which only the revisions are left.' })
export class DeletedResourceType {
  @Field() name!: string;
  @Field({ description: 'Who deleted it.' }) author!: string;
  @Field() deletedAt!: Date;
}

export const DeletedResourceConnection = Connection(DeletedResourceType, 'DeletedResource');
