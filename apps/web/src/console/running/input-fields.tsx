import type { ReactNode } from 'react';
import { isJsonObject, type JsonObject, readJson } from '#contracts';
import { Field, Input, Select, Textarea } from '../../ui/index.ts';
import { jsonObjectOf, textOf } from '../parts/text.ts';

function propertiesOf(schema: unknown): [string, JsonObject][] {
  const properties = isJsonObject(schema) && isJsonObject(schema.properties) && schema.properties;
  return Object.entries(properties || {}).map(([name, one]) => [
    name,
    isJsonObject(one) ? one : {},
  ]);
}

/** A field for each property of an `input_schema`, or one for JSON if it names none. */
export function InputFields({ schema }: { schema: unknown }): ReactNode {
  const properties = propertiesOf(schema);
  if (properties.length === 0) {
    return (
      <Field label="Input" hint="As JSON, if it takes any. An input_schema gives it fields here.">
        <Textarea mono name="input" rows={2} placeholder="{}" />
      </Field>
    );
  }
  const required = [(schema as JsonObject).required].flat();
  return properties.map(([name, { type, description, default: initial, enum: listed }]) => {
    const written = (value: unknown): string =>
      type === 'string' ? String(value) : JSON.stringify(value);
    const choices = Array.isArray(listed) ? listed : type === 'boolean' && [true, false];
    const isNumber = type === 'number' || type === 'integer';
    const isJson = !choices && !isNumber && type !== 'string';
    const control = { name, required: required.includes(name) && initial === undefined };
    const placeholder = initial === undefined ? undefined : written(initial);
    const hint = [typeof description === 'string' && description, isJson && 'As JSON.'];
    return (
      <Field key={name} label={name} hint={hint.filter(Boolean).join(' ')}>
        {choices ? (
          <Select {...control}>
            <option value="">{placeholder && `Default: ${placeholder}`}</option>
            {choices.map((choice) => (
              <option key={written(choice)} value={written(choice)}>
                {typeof choice === 'string' ? choice : written(choice)}
              </option>
            ))}
          </Select>
        ) : isNumber ? (
          <Input inputMode="decimal" autoComplete="off" placeholder={placeholder} {...control} />
        ) : (
          <Textarea mono={isJson} rows={isJson ? 3 : 1} placeholder={placeholder} {...control} />
        )}
      </Field>
    );
  });
}

/** An empty field is left out. */
export function inputOf(schema: unknown, form: FormData): JsonObject {
  const properties = propertiesOf(schema);
  if (properties.length === 0)
    return (jsonObjectOf(textOf(form, 'input'), 'input') ?? {}) as JsonObject;
  const given = properties.filter(([name]) => textOf(form, name));
  return Object.fromEntries(
    given.map(([name, { type }]) => {
      const text = String(form.get(name));
      try {
        return [name, type === 'string' ? text : readJson(text)];
      } catch (cause) {
        const form = type === 'number' || type === 'integer' ? 'a number' : 'JSON';
        throw new Error(`${name} must be ${form}.`, { cause });
      }
    }),
  );
}
