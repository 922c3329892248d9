import { ArgsType, Field, ID, ObjectType } from '@nestjs/graphql';
import type { RunStatus } from '#contracts';
import { enumType } from '../../platform/graphql/enum-type.ts';
import { JsonScalar } from '../../platform/graphql/json.scalar.ts';
import { Connection } from '../../platform/graphql/pages.ts';
import { ProjectArgs, ProjectPageArgs } from '../../platform/graphql/project-args.ts';

const RunStatusEnum = enumType<RunStatus>('RunStatus', 'A run is `waiting` while a card is open.', [
  'running',
  'waiting',
  'done',
  'failed',
  'stopped',
]);

@ObjectType({ description: 'Why a flow run or a step failed.' })
class FlowError {
  @Field() code!: string;
  @Field() message!: string;
}

@ObjectType({ description: 'A step of a flow run that has ended.' })
class FlowRunStep {
  @Field({ description: "The step's id in the flow." }) id!: string;
  @Field({ description: '`done`, `skipped` or `failed`.' }) status!: string;
  @Field(() => JsonScalar, { nullable: true }) output?: unknown;
  @Field(() => FlowError, { nullable: true }) error?: FlowError;
}

@ObjectType({ description: 'A flow run in a list.' })
export class FlowRunSummary {
  @Field(() => ID) id!: string;
  @Field({ description: "The flow's name." }) flow!: string;
  @Field(() => RunStatusEnum) status!: RunStatus;
  @Field(() => ID, { description: 'Whom it acts as.' }) userId!: string;
  @Field({ description: 'Their e-mail address or external id.' }) actor!: string;
  @Field() createdAt!: Date;
  @Field({ description: 'When it last stored a step, paused or ended.' }) updatedAt!: Date;
}

@ObjectType('FlowRun', { description: 'A flow run, with what it has done so far.' })
export class FlowRunType extends FlowRunSummary {
  @Field(() => JsonScalar) input!: unknown;
  @Field(() => [FlowRunStep]) steps!: FlowRunStep[];
  @Field(() => [String], {
    description:
      'What its user has yet to answer, such as `connect linear` or `approval /mcp/linear/delete`.',
  })
  waitingFor!: string[];
  @Field(() => JsonScalar, { nullable: true, description: 'The output of the last step that ran.' })
  output?: unknown;
  @Field(() => FlowError, { nullable: true }) error?: FlowError;
}

export const FlowRunConnection = Connection(FlowRunSummary, 'FlowRun');

@ArgsType()
export class FlowRunsArgs extends ProjectPageArgs {
  @Field(() => String, { nullable: true, description: "The flow's name." }) flow?: string | null;
  @Field(() => RunStatusEnum, { nullable: true }) status?: RunStatus | null;
}

@ArgsType()
export class FlowRunArgs extends ProjectArgs {
  @Field(() => ID) id!: string;
}
