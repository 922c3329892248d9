import { ArgsType, Field, Int, ObjectType } from '@nestjs/graphql';
import { enumType } from '../../platform/graphql/enum-type.ts';
import { Connection } from '../../platform/graphql/pages.ts';
import { ProjectArgs } from '../../platform/graphql/project-args.ts';
import { type UsageDimension, usageDimensions } from './usage.entity.ts';

const DimensionEnum = enumType('UsageDimension', 'What usage is counted by.', usageDimensions);

const IntervalEnum = enumType('UsageInterval', 'Days are in UTC.', ['hour', 'day']);

const OrderEnum = enumType('UsageOrder', 'The measure to rank by, the highest first.', [
  'calls',
  'errors',
  'refusals',
  'latency',
  'tokens',
  'cost',
]);

@ObjectType('Usage', {
  description: 'Sums of audit records. They are `Float`, as they can pass 32 bits.',
})
export class UsageType {
  @Field({ description: 'Tool calls that were not refused.' }) calls!: number;
  @Field({ description: 'Those of `calls` that failed.' }) errors!: number;
  @Field({
    description: 'Calls held back by policy, a limit, or a missing approval or connection.',
  })
  refusals!: number;
  @Field(() => Number, { nullable: true, description: 'Of `calls`. Null with none.' })
  meanLatencyMs!: number | null;
  @Field(() => Number, { nullable: true, description: 'Of `calls`. Null with none.' })
  maxLatencyMs!: number | null;
  @Field({ description: 'Requests to a model.' }) modelSteps!: number;
  @Field() inputTokens!: number;
  @Field({ description: 'Those of `inputTokens` that were read from a cache.' })
  cachedInputTokens!: number;
  @Field({ description: 'Those of `inputTokens` that were written to a cache.' })
  cacheWriteTokens!: number;
  @Field() outputTokens!: number;
  @Field({ description: 'Of the steps whose model had `prices`, in the currency of those.' })
  cost!: number;
}

@ObjectType({ description: 'The usage of one connector, tool, model, customer or user.' })
export class UsageRow extends UsageType {
  @Field({ description: "The slug, path, model name, customer id or user's id." }) key!: string;
  @Field({ description: "The key, or a user's e-mail address or external id." }) label!: string;
}

@ObjectType({ description: 'The usage in one hour or day.' })
export class UsagePoint extends UsageType {
  @Field() start!: Date;
}

@ArgsType()
export class UsageArgs extends ProjectArgs {
  @Field(() => Date, { nullable: true, description: 'By default, 30 days before `to`.' })
  from?: Date | null;
  @Field(() => Date, { nullable: true, description: 'By default, now.' }) to?: Date | null;
}

@ArgsType()
export class UsageByArgs extends UsageArgs {
  @Field(() => DimensionEnum) by!: UsageDimension;
  @Field(() => OrderEnum, { defaultValue: 'calls' }) orderBy!: keyof typeof OrderEnum;
  @Field(() => Int, { defaultValue: 50 }) first!: number;
  @Field(() => String, { nullable: true, description: 'The `endCursor` of the page before.' })
  after?: string | null;
}

@ArgsType()
export class UsageOverTimeArgs extends UsageArgs {
  @Field(() => IntervalEnum, { defaultValue: 'day' }) interval!: keyof typeof IntervalEnum;
  @Field(() => DimensionEnum, {
    nullable: true,
    description: 'With `key`: count only that one, by day.',
  })
  by?: UsageDimension | null;
  @Field(() => String, { nullable: true }) key?: string | null;
}

export const UsageRowConnection = Connection(UsageRow, 'UsageRow');
