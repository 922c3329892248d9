// GraphQL fields that follow from the keys of a kind, in libs/project/src/kinds.
import type { Type } from '@nestjs/common';
import { Field, InputType, Int, ObjectType, type ReturnTypeFuncValue } from '@nestjs/graphql';
import type { JsonObject, ResourceKind } from '#contracts';
import { type Field as SpecField, kinds, renamed, securityShape, type Shape } from '#project';
import { JsonScalar } from '../../platform/graphql/json.scalar.ts';

const byValueType: Record<SpecField['type'], ReturnTypeFuncValue> = {
  text: String,
  flag: Boolean,
  count: Int,
  amount: Number,
  duration: Number,
  list: [String],
  textMap: JsonScalar,
  json: JsonScalar,
  jsonList: [JsonScalar],
};

type Side = 'input' | 'output';

const shapeTypes = { input: new Map<Shape, Type>(), output: new Map<Shape, Type>() };

function shapeType(shape: Shape, side: Side): Type {
  const known = shapeTypes[side].get(shape);
  if (known) return known;
  const { title, about: description, fields } = shape;
  // Nest finds a type's fields by its class.
  const type = class {};
  shapeTypes[side].set(shape, type);
  for (const field of fields.filter(({ key }) => key || side === 'output'))
    addField[side](type.prototype, field, field.required);
  if (side === 'input') InputType(`${title}Input`, { description })(type);
  else ObjectType(title, { description })(type);
  return type;
}

/** For a shape that a kind has. Nest must have met its type before it builds the schema. */
export const outputType = (shape: Shape): Type => shapeType(shape, 'output');

function typeOf({ shape, type }: SpecField, side: Side): ReturnTypeFuncValue {
  if (!shape) return type === 'duration' && side === 'input' ? String : byValueType[type];
  return type === 'jsonList' ? [shapeType(shape, side)] : shapeType(shape, side);
}

const addField: Record<Side, (prototype: object, field: SpecField, required?: boolean) => void> = {
  output(prototype, field) {
    const type = typeOf(field, 'output');
    const description = describe(field, field.type === 'duration' && 'In milliseconds.');
    Field(() => type, { nullable: field.optional, description })(prototype, field.name);
  },
  input(prototype, field, required) {
    const type = typeOf(field, 'input');
    const note =
      field.type === 'duration'
        ? 'A duration, such as `60s`.'
        : field.holds === 'secret' && 'Sealed at once, and never returned.';
    const description = describe(field, note);
    Field(() => type, { nullable: !required, description })(prototype, field.inputName!);
  },
};

function describe({ about, choices }: SpecField, note?: string | false): string | undefined {
  const oneOf = choices && `One of ${choices.join(', ')}.`;
  return [about, oneOf, note].filter(Boolean).join(' ') || undefined;
}

export const SecurityType = shapeType(securityShape, 'output');
export const SecurityInput = shapeType(securityShape, 'input');

const isSecret = ({ holds }: SpecField): boolean => holds === 'secret' || holds === 'headers';

/** The values of a spec that a query may return. */
export function publicFields(kind: ResourceKind): SpecField[] {
  return kinds[kind].fields.filter((field) => !isSecret(field));
}

/** Gives a class a field for each public value of a kind's spec, but for the `inherited` ones. */
export function SpecFields(kind: ResourceKind, inherited: string[]): ClassDecorator {
  return ({ prototype }) => {
    for (const field of publicFields(kind).filter(({ name }) => !inherited.includes(name)))
      addField.output(prototype, field);
  };
}

/** Gives an input class an optional field for each key of a kind's file. */
export function KeyFields(kind: ResourceKind): ClassDecorator {
  return ({ prototype }) => {
    for (const field of kinds[kind].fields) if (field.key) addField.input(prototype, field);
  };
}

/** What an input with `KeyFields` was given, with the keys that a file has. */
export function fileKeys(kind: ResourceKind, input: object): JsonObject {
  const keys: JsonObject = {};
  for (const { key, inputName, shape } of kinds[kind].fields) {
    const value = key && (input as JsonObject)[inputName!];
    if (!key || value === undefined) continue;
    if (shape === securityShape) keys[key] = securityKeys(value);
    else keys[key] = shape ? renamed(shape, value, 'inputName', 'key') : value;
  }
  return keys;
}

/** A `security` block from GraphQL, with the keys that a file has, and no list without rules. */
export function securityKeys(input: unknown): JsonObject | null {
  if (!input) return null;
  const block = renamed(securityShape, input, 'inputName', 'key') as Record<string, unknown[]>;
  for (const { key, shape } of securityShape.fields)
    if (shape && block[key!]?.length === 0) delete block[key!];
  return block;
}
