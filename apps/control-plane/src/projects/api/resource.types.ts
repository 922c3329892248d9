import { Field, InputType, Int, InterfaceType, ObjectType } from '@nestjs/graphql';
import { authModeNames, type JsonObject, type ResourceKind, resourceKinds } from '#contracts';
import { enumType } from '../../platform/graphql/enum-type.ts';
import { JsonScalar } from '../../platform/graphql/json.scalar.ts';
import { Connection } from '../../platform/graphql/pages.ts';
import { Payload, ProblemType } from '../../platform/graphql/payload.ts';
import type { ProjectState, StoredConnector, StoredResource } from '../resources/project-state.ts';

export const ResourceKindEnum = enumType(
  'ResourceKind',
  'As `type` in a file. The kind `project`, named `gangway`, is `gangway.yaml`.',
  resourceKinds,
);

@InputType('ToolRuleInput', {
  description: 'Selects tools, for the users that its condition holds for.',
})
@ObjectType('ToolRule', {
  description: 'Selects tools, for the users that its condition holds for.',
})
export class ToolRuleType {
  @Field({ defaultValue: 'true', description: 'A condition on `.user`.' }) if!: string;
  @Field(() => [String], { nullable: true, description: 'Remote names, or globs.' })
  names?: string[];
  @Field(() => Boolean, { nullable: true, description: "The server's `readOnlyHint`." })
  readOnly?: boolean;
  @Field(() => JsonScalar, { nullable: true, description: 'Covers only calls with these values.' })
  arguments?: JsonObject;
}

@InputType('SecurityInput', { description: 'A whole `security` block.' })
@ObjectType('Security', { description: 'Who may use a resource, and which of its tools.' })
export class SecurityType {
  @Field(() => String, {
    nullable: true,
    description: 'A condition on `.user`. Without one, nobody has access.',
  })
  access?: string;
  @Field(() => [String], {
    nullable: true,
    description: 'The agents that may use it. Null allows all.',
  })
  agents?: string[];
  @Field(() => [ToolRuleType], {
    defaultValue: [],
    description: 'With any rule here, other tools are denied.',
  })
  include!: ToolRuleType[];
  @Field(() => [ToolRuleType], { defaultValue: [], description: 'A matching rule always denies.' })
  exclude!: ToolRuleType[];
  @Field(() => [ToolRuleType], {
    defaultValue: [],
    description: "Matching calls wait for the user's approval.",
  })
  ask!: ToolRuleType[];
  @Field(() => Boolean, {
    nullable: true,
    description:
      'Also ask for tools that their server marks destructive. By default, true for connectors only.',
  })
  askDestructive?: boolean;
}

@InterfaceType('Resource', {
  description: 'Anything that a file in a project folder can hold.',
  resolveType: ({ kind }: ResourceType) => resourceTypes[kind],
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
  security?: SecurityType;
}

const resource = (name: string, description: string): ClassDecorator =>
  ObjectType(name, { description, implements: () => [ResourceType] });

@ObjectType('SuggestedPrompt', { description: 'Offered in an empty chat.' })
export class SuggestedPromptType {
  @Field() prompt!: string;
  @Field(() => String, { nullable: true }) agent?: string;
}

@resource('ProjectSettings', "A project's `gangway.yaml`.")
export class ProjectSettingsType extends ResourceType {
  @Field(() => String, { nullable: true }) displayName?: string;
  @Field(() => String, { nullable: true }) aiInstructions?: string;
  @Field(() => JsonScalar, { description: 'Non-secret defaults of variables.' }) env!: JsonObject;
  @Field(() => [String], { description: 'The sites that may embed the chat.' })
  embedOrigins!: string[];
  @Field(() => [SuggestedPromptType]) suggestedPrompts!: SuggestedPromptType[];
  @Field(() => Number, { nullable: true, description: 'Null keeps conversations.' })
  conversationRetentionMs?: number;
}

@resource('Connector', 'An external MCP server.')
export class ConnectorType extends ResourceType {
  declare stored: StoredConnector;

  @Field({ description: 'The same as `name`. It is part of each tool path.' }) slug!: string;
  @Field() displayName!: string;
  @Field({ description: 'As written, with templates unrendered.' }) url!: string;
  @Field(() => String, { nullable: true }) aiInstructions?: string;
  @Field({ description: `One of ${authModeNames.join(', ')}.` })
  auth!: string;
  @Field({ description: 'Whether a token is set. It cannot be read.' }) tokenSet!: boolean;
  @Field(() => String, { nullable: true }) tokenHeader?: string;
  @Field(() => String, { nullable: true }) oauthClientId?: string;
  @Field(() => [String], { nullable: true }) oauthScopes?: string[];
  @Field({ description: 'Whether credentials, and so tool lists, differ by user.' })
  perUser!: boolean;
  @Field() enabled!: boolean;
  @Field({ description: 'Only `suspendConnector` changes it.' }) suspended!: boolean;
  @Field() liveUpdates!: boolean;
  @Field() reviewChanges!: boolean;
  @Field({ description: '`allow` or `deny`: whether a newly found tool is exposed.' })
  exposed!: string;
  @Field() refreshIntervalMs!: number;
  @Field(() => Number, { nullable: true, description: "Null uses the operator's default." })
  timeoutMs?: number;
  @Field() connectTimeoutMs!: number;
  @Field(() => Int) maxResultBytes!: number;
}

@ObjectType('ModelPrices', { description: 'For a million tokens.' })
export class ModelPricesType {
  @Field() input!: number;
  @Field(() => Number, { nullable: true }) cachedInput?: number;
  @Field(() => Number, { nullable: true }) cacheWrite?: number;
  @Field() output!: number;
}

@resource('Model', 'A language model that agents use.')
export class ModelType extends ResourceType {
  @Field() provider!: string;
  @Field() model!: string;
  @Field(() => String, { nullable: true }) displayName?: string;
  @Field(() => String, { nullable: true }) baseUrl?: string;
  @Field(() => Int, { nullable: true, description: 'Null leaves it to be learned.' })
  contextTokens?: number;
  @Field(() => Int, { nullable: true }) maxOutputTokens?: number;
  @Field(() => String, { nullable: true }) reasoningEffort?: string;
  @Field(() => Number, { nullable: true }) temperature?: number;
  @Field(() => JsonScalar, { nullable: true }) extraBody?: JsonObject;
  @Field(() => String, { nullable: true, description: 'Answers when this model cannot.' })
  fallback?: string;
  @Field(() => ModelPricesType, { nullable: true }) prices?: ModelPricesType;
}

@resource('Agent', 'A prompt, a model and a list of tools.')
export class AgentType extends ResourceType {
  @Field() displayName!: string;
  @Field(() => String, { nullable: true }) description?: string;
  @Field(() => String, { nullable: true }) systemPrompt?: string;
  @Field() model!: string;
  @Field(() => [String], {
    nullable: true,
    description: 'Paths. Null gives all that policy allows.',
  })
  tools?: string[];
  @Field() taskCreationEnabled!: boolean;
  @Field({ description: '`auto` loads a large set of tools on demand; `all` does not.' })
  toolLoading!: string;
  @Field({ description: '`search` or `fail`: what happens past 128 tools.' }) toolOverflow!: string;
}

@resource('Function', 'A tool written in JavaScript.')
export class FunctionType extends ResourceType {
  @Field() description!: string;
  @Field(() => JsonScalar) inputSchema!: JsonObject;
  @Field(() => String, { nullable: true }) category?: string;
  @Field() readOnly!: boolean;
}

@resource('Flow', 'Ordered steps that call tools and agents.')
export class FlowType extends ResourceType {
  @Field(() => String, { nullable: true }) description?: string;
  @Field(() => JsonScalar, { nullable: true }) inputSchema?: JsonObject;
  @Field(() => [JsonScalar]) steps!: JsonObject[];
}

@resource('McpServer', 'Tools that runtimes serve at `/mcp/{name}`.')
export class McpServerType extends ResourceType {
  @Field() displayName!: string;
  @Field(() => String, { nullable: true }) instructions?: string;
  @Field(() => [String]) tools!: string[];
}

export const resourceTypes = {
  project: ProjectSettingsType,
  connector: ConnectorType,
  model: ModelType,
  agent: AgentType,
  function: FunctionType,
  flow: FlowType,
  mcp_server: McpServerType,
};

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
