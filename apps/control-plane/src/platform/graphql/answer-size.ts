import {
  defaultFieldResolver,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  isObjectType,
} from 'graphql';
import { GangwayError } from '#contracts';
import { FairPool, takeTurn } from '#server';
import type { GraphqlContext } from './context.ts';

const maxAnswerLength = 32 * 1024 * 1024;
/** What a field counts for beside its text, so that an answer has 250,000 of them at most. */
const fieldLength = 128;
/** So many top-level fields of one request run at once. Any more take turns. */
const rootFieldsAtOnce = 4;

function lengthOf(value: unknown, { returnType }: GraphQLResolveInfo): number {
  if (typeof value === 'string') return fieldLength + value.length;
  const isJson = value && typeof value === 'object' && String(returnType).startsWith('JSON');
  return fieldLength + (isJson ? JSON.stringify(value).length : 0);
}

/** What one request has had so far. Aliases let a short query ask for the same work many times. */
export class AnswerSize {
  private length = 0;
  private rootFields = 0;
  private readonly running = new FairPool({ size: rootFieldsAtOnce, queue: 10_000 });
  private refusal?: GangwayError;

  assertRoom(): void {
    if (this.length <= maxAnswerLength) return;
    throw (this.refusal ??= new GangwayError(
      'too_large',
      'The answer would be over 32 MiB or 250,000 fields. Ask for less at a time.',
    ));
  }

  count<Value>(value: Value, info: GraphQLResolveInfo): Value {
    this.length += lengthOf(value, info);
    this.assertRoom();
    return value;
  }

  runRootField(address: string, resolve: () => unknown): Promise<unknown> {
    const late = ++this.rootFields > rootFieldsAtOnce;
    return this.running.run([], async () => {
      if (late) await takeTurn(['', address]);
      this.assertRoom();
      return resolve();
    });
  }
}

/** Bounds what any one request can have the server build. */
export function limitAnswers(schema: GraphQLSchema): GraphQLSchema {
  const fields = Object.values(schema.getTypeMap())
    .filter(isObjectType)
    .filter(({ name }) => !name.startsWith('__'))
    .flatMap((type) => Object.values(type.getFields()));
  for (const field of fields) {
    const resolve = field.resolve ?? defaultFieldResolver;
    field.resolve = (source, args, context: GraphqlContext, info) => {
      const { answerSize, request } = context;
      const own = (): unknown => resolve(source, args, context, info);
      answerSize.assertRoom();
      const value = info.path.prev ? own() : answerSize.runRootField(request.ip, own);
      return value instanceof Promise
        ? value.then((found) => answerSize.count(found, info))
        : answerSize.count(value, info);
    };
  }
  return schema;
}
