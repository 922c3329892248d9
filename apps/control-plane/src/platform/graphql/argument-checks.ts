import { type GraphQLSchema, defaultFieldResolver, isObjectType } from 'graphql';
import { GangwayError, isJsonObject } from '#contracts';
import { nestedDeeperThan } from '#mcp';

const maxNesting = 128;
/** Any number of fields can name one large variable. */
const checked = new WeakSet<object>();

function holdsUnstorableText(value: unknown): boolean {
  if (typeof value === 'string') return value.includes('\0') || !value.isWellFormed();
  if (Array.isArray(value)) return value.some(holdsUnstorableText);
  return (
    isJsonObject(value) &&
    Object.keys(value).some((key) => holdsUnstorableText(key) || holdsUnstorableText(value[key]))
  );
}

function checkValue(value: unknown): void {
  if (checked.has(value as object)) return;
  if (nestedDeeperThan(value, maxNesting - 1)) {
    throw new GangwayError('invalid_request', `An argument is nested over ${maxNesting} deep.`);
  }
  if (holdsUnstorableText(value)) {
    throw new GangwayError(
      'invalid_request',
      'An argument holds a NUL character or broken Unicode. Send UTF-8 text.',
    );
  }
  if (typeof value === 'object' && value) checked.add(value);
}

/** Applies to every field the checks that no resolver should have to remember. */
export function checkArguments(schema: GraphQLSchema, maxPage: number): GraphQLSchema {
  const types = Object.values(schema.getTypeMap()).filter(isObjectType);
  const fields = types
    .filter(({ name }) => !name.startsWith('__'))
    .flatMap((type) => Object.values(type.getFields()));
  for (const field of fields.filter(({ args }) => args.length)) {
    const resolve = field.resolve ?? defaultFieldResolver;
    field.resolve = (source, args: { first?: number }, context, info) => {
      if (args.first !== undefined && !(args.first >= 1 && args.first <= maxPage)) {
        throw new GangwayError(
          'invalid_request',
          `\`first\` must be from 1 to ${maxPage} (limits.graphql_page).`,
        );
      }
      Object.values(args).forEach(checkValue);
      return resolve(source, args, context, info);
    };
  }
  return schema;
}
