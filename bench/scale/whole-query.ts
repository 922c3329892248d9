import { readFileSync } from 'node:fs';
import {
  buildSchema,
  getNamedType,
  type GraphQLField,
  type GraphQLOutputType,
  isLeafType,
} from 'graphql';

const schema = buildSchema(
  readFileSync(
    new URL('../../apps/control-plane/schema.generated.graphql', import.meta.url),
    'utf8',
  ),
);

export const rootFields = schema.getQueryType()!.getFields();

/**
 * Every field, but for pages inside the items of a list, and for an audit record's arguments, whose
 * reading is itself recorded.
 */
function selectionOf(type: GraphQLOutputType, inList = false): string {
  const named = getNamedType(type);
  if (isLeafType(named) || !('getFields' in named)) return '';
  const listed = inList || String(type).startsWith('[');
  const fields = Object.values<GraphQLField<unknown, unknown>>(named.getFields())
    .filter(({ args }) => !listed || args.length === 0)
    .filter(({ name }) => `${named.name}.${name}` !== 'AuditRecord.arguments')
    .map((field) => `${field.name} ${selectionOf(field.type, listed)}`);
  return `{ ${fields.join(' ')} }`;
}

/** Asks for all that a root field gives, which is at least what any page of the console asks. */
export function wholeQuery(name: string, given: Record<string, string>): string {
  const { args, type } = rootFields[name]!;
  const passed = args
    .filter((arg) => arg.name in given)
    .map((arg) => `${arg.name}: ${given[arg.name]}`);
  return `{ ${name}${passed.length ? `(${passed.join()})` : ''} ${selectionOf(type)} }`;
}
