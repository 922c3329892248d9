import { GraphQLError, Kind, parse, type SelectionSetNode } from 'graphql';

const maxTokens = 5000;
const maxSelections = 1000;
const maxAliases = 100;

/**
 * Refuses a query that would cost too much to validate or to run, both of which begin before any
 * sign-in check. A fragment counts each time that it is spread, since that is how often it runs.
 */
export function checkQuerySize(source: string, maxDepth: number): void {
  const { definitions } = parse(source, { maxTokens });
  const fragments = new Map(
    definitions
      .filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION)
      .map(({ name, selectionSet }) => [name.value, selectionSet]),
  );
  if (fragments.size < definitions.filter(({ kind }) => kind === Kind.FRAGMENT_DEFINITION).length) {
    throw new GraphQLError('Two fragments have the same name.');
  }
  const unspread = new Set(fragments.keys());
  let selections = 0;
  let aliases = 0;

  const walk = (set: SelectionSetNode | undefined, depthLeft: number): void => {
    for (const selection of set?.selections ?? []) {
      if (++selections > maxSelections) throw tooMany(`${maxSelections} fields`);
      if (selection.kind === Kind.FRAGMENT_SPREAD) {
        unspread.delete(selection.name.value);
        walk(fragments.get(selection.name.value), depthLeft);
      } else if (selection.kind === Kind.INLINE_FRAGMENT) {
        walk(selection.selectionSet, depthLeft);
      } else {
        if (selection.alias && ++aliases > maxAliases) throw tooMany(`${maxAliases} aliases`);
        if (depthLeft === 0) {
          throw new GraphQLError(
            `The query is over the depth limit of ${maxDepth} (limits.graphql_depth).`,
          );
        }
        // The usual introspection query is deeper, and validation limits the lists in it.
        const introspects = selection.name.value.startsWith('__');
        walk(selection.selectionSet, introspects ? Infinity : depthLeft - 1);
      }
    }
  };
  for (const definition of definitions) {
    if (definition.kind === Kind.OPERATION_DEFINITION) walk(definition.selectionSet, maxDepth);
  }
  const [unused] = unspread;
  if (unused) throw new GraphQLError(`Fragment "${unused}" is never used.`);
}

function tooMany(limit: string): GraphQLError {
  return new GraphQLError(
    `A request may select ${limit}, counting a fragment each time that it is used. Split it.`,
  );
}
