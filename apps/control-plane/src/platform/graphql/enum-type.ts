import { registerEnumType } from '@nestjs/graphql';

/** Registers a GraphQL enum whose values are their own names. A record describes each of them. */
export function enumType<const Value extends string>(
  name: string,
  description: string,
  values: readonly Value[] | Record<Value, string>,
): Record<Value, Value> {
  const entries: [string, string?][] = Array.isArray(values)
    ? values.map((value: string) => [value])
    : Object.entries(values);
  const type = Object.fromEntries(entries.map(([value]) => [value, value]));
  const valuesMap = Object.fromEntries(
    entries.map(([value, text]) => [value, { description: text }]),
  );
  registerEnumType(type, { name, description, valuesMap });
  return type as Record<Value, Value>;
}
