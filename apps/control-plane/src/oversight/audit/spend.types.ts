import { ArgsType, Field, Int, ObjectType, PickType } from '@nestjs/graphql';
import { enumType } from '../../platform/graphql/enum-type.ts';
import { Connection } from '../../platform/graphql/pages.ts';
import { UsageArgs, UsageType } from './usage.types.ts';

export const spendDimensions = ['customer', 'user', 'agent', 'model', 'day'] as const;
export type SpendDimension = (typeof spendDimensions)[number];

const DimensionEnum = enumType('SpendDimension', 'What spend is counted by.', spendDimensions);

const Name = (description?: string): PropertyDecorator =>
  Field(() => String, { nullable: true, description });

@ObjectType({ description: 'What models were used for. Only the dimensions asked for are set.' })
export class SpendRow extends PickType(UsageType, [
  'modelSteps',
  'inputTokens',
  'cachedInputTokens',
  'cacheWriteTokens',
  'outputTokens',
  'cost',
]) {
  @Name('Empty for users who have none.') customer?: string;
  @Name('Their e-mail address or external id.') user?: string;
  @Name() userId?: string;
  @Name("Empty for a model's test.") agent?: string;
  @Name() model?: string;
  @Name('In UTC, as YYYY-MM-DD.') day?: string;
  @Field({ description: 'Steps that used tokens of a model with no `prices`. `cost` lacks them.' })
  unpricedSteps!: number;
}

@ArgsType()
export class SpendArgs extends UsageArgs {
  @Field(() => [DimensionEnum], { description: 'Up to two. With none, one row has the total.' })
  by!: SpendDimension[];
  @Field(() => Int, { defaultValue: 50 }) first!: number;
  @Field(() => String, { nullable: true, description: 'The `endCursor` of the page before.' })
  after?: string | null;
}

export const SpendRowConnection = Connection(SpendRow, 'SpendRow');
