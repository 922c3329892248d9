// GraphQL fields that follow from the keys of a kind, in libs/project/src/kinds.
import type { Type } from '@nestjs/common';
import { Field, InputType, Int, ObjectType, type ReturnTypeFuncValue } from '@nestjs/graphql';
import type { JsonObject, ResourceKind } from '#contracts';
import { camelCase, type Field as SpecField, kinds, type Shape } from '#project';
import { JsonScalar } from '../../platform/graphql/json.scalar.ts';

@InputType('ToolRuleInput', {
  description: 'Selects tools, for the users that its condition holds for.',
})
@ObjectType('ToolRule', {
  description: 'Selects tools, for the users that its condition holds for.',
})
export class ToolRuleType {
  @Field({ defaultValue: 'true', description: 'A condition on `.user`.' }) if!: string;
  @Field(() => [String], { nullable: true, description: 'Remote names, or globs.' })
  names?: string[];
  @Field(() => Boolean, { nullable: true, description: "The server's `readOnlyHint`." })
  readOnly?: boolean;
  @Field(() => JsonScalar, { nullable: true, description: 'Covers only calls with these values.' })
  arguments?: JsonObject;
  @Field(() => Boolean, {
    nullable: true,
    description: 'False in `ask` forbids an approval that lasts.',
  })
  remember?: boolean;
  @Field(() => String, {
    nullable: true,
    description: 'In `ask`: a condition on who decides. The caller never can.',
  })
  approvers?: string;
  @Field(() => String, {
    nullable: true,
    description: 'In `ask`: how long the call waits, such as `2h`. By default 15m, and 7d at most.',
  })
  expires?: string;
}

@InputType('SecurityInput', { description: 'A whole `security` block.' })
@ObjectType('Security', { description: 'Who may use a resource, and which of its tools.' })
export class SecurityType {
  @Field(() => String, {
    nullable: true,
    description: 'A condition on `.user`. Without one, nobody has access.',
  })
  access?: string;
  @Field(() => [String], {
    nullable: true,
    description: 'The agents that may use it. Null allows all.',
  })
  agents?: string[];
  @Field(() => [ToolRuleType], {
    defaultValue: [],
    description: 'With any rule here, other tools are denied.',
  })
  include!: ToolRuleType[];
  @Field(() => [ToolRuleType], { defaultValue: [], description: 'A matching rule always denies.' })
  exclude!: ToolRuleType[];
  @Field(() => [ToolRuleType], {
    defaultValue: [],
    description: 'Matching calls wait for approval.',
  })
  ask!: ToolRuleType[];
  @Field(() => Boolean, {
    nullable: true,
    description:
      'Also ask for tools that their server marks destructive. By default, true for connectors only.',
  })
  askDestructive?: boolean;
  @Field(() => String, {
    nullable: true,
    description: 'For the calls that the guard would hold: `ask`, `allow` or `deny`.',
  })
  afterUntrusted?: string;
}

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
  for (const field of fields) addField[side](type.prototype, field, field.required);
  if (side === 'input') InputType(`${title}Input`, { description })(type);
  else ObjectType(title, { description })(type);
  return type;
}

export const outputType = (shape: Shape): Type => shapeType(shape, 'output');
export const inputType = (shape: Shape): Type => shapeType(shape, 'input');

function typeOf({ specType, shape, type }: SpecField, side: Side): ReturnTypeFuncValue {
  if (specType === 'SecuritySpec') return SecurityType;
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
  for (const { key } of kinds[kind].fields) {
    const value = key && (input as JsonObject)[camelCase(key)];
    if (!key || value === undefined) continue;
    keys[key] = key === 'security' ? securityKeys(value as SecurityType | null) : value;
  }
  return keys;
}

function withoutNulls(values: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value != null));
}

/** A `security` block from GraphQL, with the keys that a file has. */
export function securityKeys(security: SecurityType | null | undefined): JsonObject | null {
  if (!security) return null;
  const rules = (list: ToolRuleType[]): JsonObject[] | null =>
    list.length
      ? list.map(({ readOnly, ...rule }) => withoutNulls({ ...rule, read_only: readOnly }))
      : null;
  return withoutNulls({
    access: security.access,
    agents: security.agents,
    include: rules(security.include),
    exclude: rules(security.exclude),
    ask: rules(security.ask),
    ask_destructive: security.askDestructive,
    after_untrusted: security.afterUntrusted,
  });
}
