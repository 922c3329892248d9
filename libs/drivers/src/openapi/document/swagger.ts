import type { JsonObject } from '#contracts';
import { type ApiDocument, textsOf } from './api-document.ts';
import type { Operation } from './operations.ts';

const styles = new Map<unknown, string>([
  ['ssv', 'spaceDelimited'],
  ['tsv', 'tabDelimited'],
  ['pipes', 'pipeDelimited'],
]);

function writingOf({ collectionFormat }: JsonObject): JsonObject {
  return { style: styles.get(collectionFormat), explode: collectionFormat === 'multi' };
}

/** In Swagger a parameter is its own schema, but `required` means something else there. */
function schemaOf({ required: _required, ...parameter }: JsonObject): unknown {
  return parameter.schema ?? parameter;
}

function formBody(fields: JsonObject[], consumes: string[]): JsonObject {
  const byName = (of: (field: JsonObject) => unknown): JsonObject =>
    Object.fromEntries(fields.map((field) => [String(field.name), of(field)]));
  const required = fields.filter((field) => field.required === true).map(({ name }) => name);
  const plain = 'application/x-www-form-urlencoded';
  const multipart =
    fields.some(({ type }) => type === 'file') ||
    (consumes.includes('multipart/form-data') && !consumes.includes(plain));
  const schema = { type: 'object', properties: byName(schemaOf), required };
  return {
    required: required.length > 0,
    content: {
      [multipart ? 'multipart/form-data' : plain]: { schema, encoding: byName(writingOf) },
    },
  };
}

/** A Swagger 2.0 operation's parameters and body, as OpenAPI 3 has them. */
export function upgraded(
  { root }: ApiDocument,
  { own }: Operation,
  all: JsonObject[],
): { parameters: JsonObject[]; requestBody?: JsonObject } {
  const consumes = textsOf(own.consumes ?? root.consumes);
  const parameters = all
    .filter((one) => one.in !== 'body' && one.in !== 'formdata')
    .map((one) => ({ ...one, ...writingOf(one), schema: schemaOf(one) }));
  const fields = all.filter((one) => one.in === 'formdata');
  if (fields.length > 0) return { parameters, requestBody: formBody(fields, consumes) };
  const body = all.find((one) => one.in === 'body');
  const types = consumes.length > 0 ? consumes : ['application/json'];
  const content = Object.fromEntries(types.map((type) => [type, { schema: body?.schema }]));
  return { parameters, requestBody: body && { ...body, content } };
}
