import { isJsonObject, type JsonObject } from '#contracts';

/** One property of an MCP elicitation schema, which is a flat object of simple values. */
export interface QuestionField {
  name: string;
  label: string;
  hint?: string;
  required: boolean;
  kind: 'text' | 'number' | 'boolean' | 'choice' | 'choices';
  options: { value: unknown; label: string }[];
  schema: JsonObject;
}

const textOr = <Fallback>(value: unknown, fallback: Fallback): string | Fallback =>
  typeof value === 'string' && value ? value : fallback;

export function questionFields({ properties, required }: JsonObject): QuestionField[] {
  return Object.entries(isJsonObject(properties) ? properties : {}).map(([name, given]) => {
    const schema = isJsonObject(given) ? given : {};
    const options = optionsOf(isJsonObject(schema.items) ? schema.items : schema);
    return {
      name,
      label: textOr(schema.title, name),
      hint: textOr(schema.description, undefined),
      required: Array.isArray(required) && required.includes(name),
      kind: kindOf(schema.type, options.length > 0),
      options,
      schema,
    };
  });
}

function kindOf(type: unknown, hasOptions: boolean): QuestionField['kind'] {
  if (type === 'array') return 'choices';
  if (hasOptions) return 'choice';
  if (type === 'boolean') return 'boolean';
  return type === 'number' || type === 'integer' ? 'number' : 'text';
}

function optionsOf({
  enum: values,
  enumNames,
  oneOf,
  anyOf,
}: JsonObject): QuestionField['options'] {
  if (Array.isArray(values)) {
    const names: unknown[] = Array.isArray(enumNames) ? enumNames : [];
    return values.map((value: unknown, index) => ({
      value,
      label: textOr(names[index], String(value)),
    }));
  }
  const titled = oneOf ?? anyOf;
  return (Array.isArray(titled) ? titled : [])
    .filter((option): option is JsonObject => isJsonObject(option) && 'const' in option)
    .map((option) => ({ value: option.const, label: textOr(option.title, String(option.const)) }));
}

/** A form's values with the types that the schema asks for. A choice is sent by its index. */
export function questionContent(fields: QuestionField[], form: FormData): JsonObject {
  const entries = fields.map((field) => [
    field.name,
    valueOf(field, form.getAll(field.name).map(String).filter(Boolean)),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as JsonObject;
}

function valueOf({ kind, options, schema, required }: QuestionField, given: string[]): unknown {
  const [first] = given;
  if (kind === 'boolean') return first !== undefined;
  if (first === undefined) return kind === 'choices' && required ? [] : undefined;
  const chosen = given.map((index) => options[Number(index)]?.value);
  if (kind === 'choices') return chosen;
  if (kind === 'choice') return chosen[0];
  if (kind === 'number') return Number(first);
  return schema.format === 'date-time' ? new Date(first).toISOString() : first;
}
