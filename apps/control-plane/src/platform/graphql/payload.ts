import { Field, Int, ObjectType } from '@nestjs/graphql';
import { type ErrorCode, errorStatus, GangwayError } from '#contracts';
import { enumType } from './enum-type.ts';
import { ProblemsError } from './problems-error.ts';

export const ErrorCodeEnum = enumType(
  'ErrorCode',
  'The same codes as over REST.',
  Object.keys(errorStatus),
);

@ObjectType('Problem', { description: 'Something to mend in a resource.' })
export class ProblemType {
  @Field({ description: 'The file that the resource has, or would have, in a project folder.' })
  file!: string;
  @Field(() => Int, { nullable: true }) line?: number;
  @Field(() => Int, { nullable: true }) column?: number;
  @Field() message!: string;
}

@ObjectType({ description: 'Why a mutation changed nothing.' })
export class UserError {
  @Field(() => ErrorCodeEnum) code!: ErrorCode;
  @Field({ description: 'The cause and the remedy.' }) message!: string;
  @Field(() => String, { nullable: true }) file?: string;
  @Field(() => Int, { nullable: true }) line?: number;
  @Field(() => Int, { nullable: true }) column?: number;
}

/** Every mutation returns this, or a type that extends it with nullable fields. */
@ObjectType({ description: 'The outcome of a mutation that has nothing else to return.' })
export class Payload {
  @Field(() => [UserError], { description: 'Empty on success.' }) errors!: UserError[];
}

/** Faults of the caller's standing or of the service, which are no outcome of the mutation. */
const faults: ErrorCode[] = ['unauthenticated', 'forbidden', 'unavailable'];

/** Runs a mutation, and turns a refusal into the payload's `errors`. */
export async function asPayload<Fields extends object>(
  work: () => Promise<Fields | void>,
): Promise<Payload & Partial<Fields>> {
  try {
    return { ...(await work()), errors: [] as UserError[] } as Payload & Partial<Fields>;
  } catch (error) {
    if (!(error instanceof GangwayError) || faults.includes(error.code)) throw error;
    const causes = error instanceof ProblemsError ? error.problems : [{ message: error.message }];
    return { errors: causes.map((cause) => ({ ...cause, code: error.code })) } as Payload &
      Partial<Fields>;
  }
}
