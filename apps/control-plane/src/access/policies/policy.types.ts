import { ArgsType, Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import {
  approversInWords,
  type Decision,
  defaultAgent,
  type JsonObject,
  type ResourceKind,
} from '#contracts';
import { enumType } from '../../platform/graphql/enum-type.ts';
import { JsonScalar } from '../../platform/graphql/json.scalar.ts';
import { Connection, type Page } from '../../platform/graphql/pages.ts';
import { Payload, ProblemType } from '../../platform/graphql/payload.ts';
import { ProjectArgs, ProjectPageArgs } from '../../platform/graphql/project-args.ts';
import { ResourceKindEnum } from '../../projects/api/resource.types.ts';
import { SecurityInput } from '../../projects/api/spec-fields.ts';

export type Verdict = Decision['decision'];

export function approversOf({ decision, grounds }: Decision): string | undefined {
  return decision === 'ask' && grounds?.approvers ? approversInWords(grounds.approvers) : undefined;
}

const VerdictEnum = enumType('Verdict', '`ask` waits for approval. A denied tool is not offered.', [
  'allow',
  'ask',
  'deny',
]);

@ObjectType('Decision', { description: 'A verdict, and the rule that made it.' })
export class DecisionType {
  @Field(() => VerdictEnum) decision!: Verdict;
  @Field({ description: 'Such as `connector/linear exclude[0]`.' }) rule!: string;
  @Field() reason!: string;
  @Field(() => String, {
    nullable: true,
    description: 'Who decides in place of the caller, such as "someone in finance".',
    middleware: [({ source }) => approversOf(source as Decision)],
  })
  approvers?: string;
}

const obstacleKinds = [
  'person',
  'suspended',
  'disabled',
  'anonymous',
  'policy',
  'tool_list',
  'not_exposed',
  'in_review',
  'not_listed',
  'not_connected',
  'account',
] as const;

const ObstacleKindEnum = enumType(
  'ObstacleKind',
  'With `not_connected` and `account` the decision stands, and holds once the account works.',
  obstacleKinds,
);

@ObjectType('Obstacle', { description: 'The first thing that keeps a user from a tool.' })
export class ObstacleType {
  @Field(() => ObstacleKindEnum) kind!: (typeof obstacleKinds)[number];
  @Field() reason!: string;
  @Field(() => String, {
    nullable: true,
    description: 'Where to mend it, such as `agent/analyst`.',
  })
  resource?: string;
}

@ObjectType({ isAbstract: true })
export class AnswerType extends DecisionType {
  @Field(() => ObstacleType, { nullable: true, description: 'Null if they can use it now.' })
  obstacle?: ObstacleType;
}

@ObjectType('Explanation', { description: 'What a runtime would decide now.' })
export class ExplanationType extends AnswerType {
  @Field(() => DecisionType, {
    description: 'What the rules alone say, leaving aside suspensions, `enabled` and the catalog.',
  })
  policy!: Decision;
  @Field(() => JsonScalar, { description: '`.user`, as the conditions saw it.' })
  attributes!: JsonObject;
}

@InputType({
  description:
    'A stored user by `id` or `email`, or else an embedded user described by `attributes`.',
})
export class PolicyUserInput {
  @Field(() => ID, { nullable: true }) id?: string | null;
  @Field(() => String, { nullable: true, description: 'A member or a mock user.' })
  email?: string | null;
  @Field(() => JsonScalar, { nullable: true, description: "What the host's token would say." })
  attributes?: unknown;
  @Field(() => String, { nullable: true }) customerId?: string | null;
  @Field(() => Boolean, { nullable: true, description: 'A token with no `external_user_id`.' })
  anonymous?: boolean | null;
  @Field(() => String, {
    nullable: true,
    description: "The MCP client that they use: its host, or its metadata document's URL.",
  })
  client?: string | null;
}

@ObjectType('PolicyUser', { description: 'A member or a mock user.' })
export class PolicyUserType {
  @Field(() => ID) id!: string;
  @Field(() => String) email!: string | null;
  @Field(() => String, { nullable: true }) name!: string | null;
}

@ObjectType('PolicyTool', { description: "A connector's exposed tool, or a function." })
export class PolicyToolType {
  @Field() path!: string;
  @Field({ description: 'The name that rules match.' }) name!: string;
  @Field() readOnly!: boolean;
  @Field() destructive!: boolean;
}

@ObjectType('UserTool', { description: 'A tool, with the decision for listing it to one user.' })
export class UserToolType extends AnswerType {
  @Field(() => PolicyToolType) tool!: PolicyToolType;
}

export const UserToolConnection = Connection(UserToolType, 'UserTool');

@ObjectType('PolicyGridRow', { description: "One user's verdicts." })
export class PolicyGridRowType {
  @Field(() => PolicyUserType) user!: PolicyUserType;
  @Field(() => [VerdictEnum], { description: 'In the order of `tools`.' }) verdicts!: Verdict[];
}

const PolicyToolConnection = Connection(PolicyToolType, 'PolicyTool');
const PolicyGridRowConnection = Connection(PolicyGridRowType, 'PolicyGridRow');

@ObjectType('PolicyGrid', { description: 'Users by tools, as the rules list them.' })
export class PolicyGridType {
  @Field(() => PolicyToolConnection) tools!: Page<PolicyToolType>;
  @Field(() => PolicyGridRowConnection) rows!: Page<PolicyGridRowType>;
}

@ObjectType('VerdictChange', { description: 'A verdict that saving would change.' })
export class VerdictChangeType {
  @Field(() => PolicyToolType, { nullable: true, description: 'Null for the resource as a whole.' })
  tool?: PolicyToolType;
  @Field(() => VerdictEnum) before!: Verdict;
  @Field(() => VerdictEnum) after!: Verdict;
  @Field(() => String, { nullable: true, description: 'Who then decides in place of the caller.' })
  approvers?: string;
  @Field(() => [String], {
    description: 'Where it changes: `api`, `agent/NAME`, `flow/NAME` or `mcp_server/NAME`.',
  })
  through!: string[];
}

@ObjectType('CountedChange', { description: 'A change, and how many users it is for.' })
export class CountedChangeType extends VerdictChangeType {
  @Field(() => Int) users!: number;
}

@ObjectType('AffectedUser', { description: 'What one user would gain and lose.' })
export class AffectedUserType {
  @Field(() => PolicyUserType) user!: PolicyUserType;
  @Field(() => [VerdictChangeType]) changes!: VerdictChangeType[];
}

const AffectedUserConnection = Connection(AffectedUserType, 'AffectedUser');

@ObjectType('PolicyPreview', {
  description:
    "Who would gain and lose which tools, among members and mock users with AI access. Embedded users' attributes are not stored: try them with `explain`.",
})
export class PolicyPreviewType extends Payload {
  @Field(() => [ProblemType], { nullable: true }) warnings?: ProblemType[];
  @Field(() => Int, { nullable: true }) checkedUsers?: number;
  @Field(() => Int, { nullable: true }) affectedUsers?: number;
  @Field(() => [CountedChangeType], { nullable: true }) changes?: CountedChangeType[];
  @Field(() => AffectedUserConnection, { nullable: true }) users?: Page<AffectedUserType>;
}

const sourcesField = {
  nullable: true,
  description: 'Decides for a model that has read results of these connectors.',
};

const agentField = {
  defaultValue: defaultAgent,
  description: 'An agent, or `api`, `mcp` or `flow`.',
};
const optionalText = (description: string) => Field(() => String, { nullable: true, description });

@ArgsType()
export class ExplainArgs extends ProjectArgs {
  @Field(() => PolicyUserInput) user!: PolicyUserInput;
  @Field(agentField) agent!: string;
  @optionalText('A call by this flow, in place of `agent`.') flow?: string | null;
  @optionalText('A call through this MCP server, in place of `agent`.') mcpServer?: string | null;
  @optionalText('A slug. Without `tool`, it is decided as a whole.') connector?: string | null;
  @optionalText("The connector's name for a tool, or any tool's path.") tool?: string | null;
  @Field(() => JsonScalar, { nullable: true, description: 'Without them, the listing is decided.' })
  arguments?: unknown;
  @Field(() => [String], sourcesField) sources?: string[] | null;
}

@ArgsType()
export class UserToolsArgs extends ProjectPageArgs {
  @Field(() => PolicyUserInput) user!: PolicyUserInput;
  @Field(agentField) agent!: string;
  @optionalText('Calls by this flow, in place of `agent`.') flow?: string | null;
  @optionalText('Calls through this MCP server, in place of `agent`.') mcpServer?: string | null;
  @optionalText("Only this connector's tools.") connector?: string | null;
  @optionalText('Only tools whose name or path holds this.') search?: string | null;
  @Field({ defaultValue: false, description: 'Also those that are withheld from everyone.' })
  includeDenied!: boolean;
}

/** A resource, as it is stored or as it would be after an edit. */
@ArgsType()
export class PolicyArgs extends ProjectPageArgs {
  @Field(() => ResourceKindEnum, { defaultValue: 'connector' }) kind!: ResourceKind;
  @Field() name!: string;
  @optionalText(
    'For a connector or function: the agent that calls it. Without one, a preview covers every agent and door, and the grid shows `analyst`.',
  )
  agent?: string | null;
  @Field(() => SecurityInput, {
    nullable: true,
    description: 'An unsaved block, as for `setSecurity`. An explicit null removes it.',
  })
  security?: object | null;
  @Field(() => [String], sourcesField) sources?: string[] | null;
  @optionalText('Unsaved YAML of the whole resource, in place of `security`.') source?:
    string | null;
}

@ArgsType()
export class PolicyGridArgs extends PolicyArgs {
  @optionalText('Only users whose address or name holds this.') search?: string | null;
  @optionalText('The `endCursor` of the tools before. A page has 100.') toolsAfter?: string | null;
}
