import { GraphQLScalarType, Kind, type ValueNode, valueFromASTUntyped } from 'graphql';
import { type JsonObject, readNumber } from '#contracts';

/** A value that is written in the query itself. The library's own reading rounds long numbers. */
function parseLiteral(node: ValueNode, variables?: JsonObject | null): unknown {
  switch (node.kind) {
    case Kind.INT:
    case Kind.FLOAT:
      return readNumber(node.value);
    case Kind.LIST:
      return node.values.map((item) => parseLiteral(item, variables));
    case Kind.OBJECT:
      return Object.fromEntries(
        node.fields.map(({ name, value }) => [name.value, parseLiteral(value, variables)]),
      );
    default:
      return valueFromASTUntyped(node, variables);
  }
}

export const JsonScalar = new GraphQLScalarType({
  name: 'JSON',
  description: 'Any JSON value.',
  parseValue: (value) => value,
  parseLiteral,
});
