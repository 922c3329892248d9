import {
  isJsonObject,
  isNumber,
  type JsonObject,
  plainText,
  readNumber,
  rounded,
} from '#contracts';

/** One property of an MCP elicitation schema, which is a flat object of simple values. */
export interface QuestionField {
  name: string;
  label: string;
  hint?: string;
  /** Whether it cannot be left blank. What is left out of an answer gets its default. */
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
    const kind = kindOf(schema.type, options.length > 0);
    return {
      name,
      label: textOr(schema.title, name),
      hint: textOr(schema.description, undefined),
      required:
        (Array.isArray(required) && required.includes(name)) ||
        (hasDefault(schema) && !canBeEmpty(kind, schema)),
      kind,
      options,
      schema,
    };
  });
}

const hasDefault = (schema: JsonObject): boolean => schema.default != null && schema.default !== '';

/** Whether the schema has a value that says "nothing". */
function canBeEmpty(kind: QuestionField['kind'], schema: JsonObject): boolean {
  return kind === 'choices' || (kind === 'text' && !schema.format && !schema.minLength);
}

/** A default as its input holds it. That of a date and time takes no zone, and shows the local time. */
export function shownDefault({ default: preset, format }: JsonObject): string | undefined {
  if (isNumber(preset)) return plainText(preset);
  if (typeof preset !== 'string') return undefined;
  if (format !== 'date-time') return preset;
  const time = new Date(preset);
  if (Number.isNaN(time.getTime())) return undefined;
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

/** Why the ticked choices cannot be sent, if so. A browser checks no count of boxes. */
export function choicesFault(field: QuestionField, form: FormData): string | undefined {
  const chosen = valueOf(field, form.getAll(field.name).map(String));
  if (!Array.isArray(chosen)) return undefined;
  const [minItems, maxItems] = [field.schema.minItems, field.schema.maxItems].map(rounded);
  if (chosen.length < Number(minItems))
    return `${field.label}: choose at least ${Number(minItems)}.`;
  if (chosen.length > Number(maxItems))
    return `${field.label}: choose at most ${Number(maxItems)}.`;
  return undefined;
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
      label: textOr(names[index], plainText(value)),
    }));
  }
  const titled = oneOf ?? anyOf;
  return (Array.isArray(titled) ? titled : [])
    .filter((option): option is JsonObject => isJsonObject(option) && 'const' in option)
    .map((option) => ({
      value: option.const,
      label: textOr(option.title, plainText(option.const)),
    }));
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
  if (first === undefined) {
    if (!required && !hasDefault(schema)) return undefined;
    return kind === 'choices' ? [] : '';
  }
  const chosen = given.map((index) => options[Number(index)]?.value);
  if (kind === 'choices') return chosen;
  if (kind === 'choice') return chosen[0];
  if (kind === 'number') return readNumber(first);
  if (schema.format !== 'date-time') return first;
  // A local time can be ambiguous, and has lost the zone and the fraction of a second.
  const time = new Date(first);
  const unchanged = time.getTime() === new Date(shownDefault(schema) ?? NaN).getTime();
  return unchanged ? schema.default : time.toISOString();
}
