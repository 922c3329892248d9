import type { JsonObject } from '#contracts';
import { type BodyPlan, essenceOf, type FieldPlan, isJsonType, isTextType } from '../plan/plan.ts';
import { type ApiDocument, objectOf, Unusable } from './api-document.ts';
import { isBinary, propertiesOf } from './schemas.ts';

export interface Body {
  plan: BodyPlan;
  schema: unknown;
}

const preferred: BodyPlan['as'][] = ['json', 'form', 'multipart', 'text', 'base64'];
const base64 = { type: 'string', description: 'The bytes, in base64.' };
const file = {
  anyOf: [
    base64,
    {
      type: 'object',
      properties: { filename: { type: 'string' }, media_type: { type: 'string' }, base64 },
      required: ['base64'],
    },
  ],
};

/** One type that a header can carry, with no wildcard. */
export function isSendableType(mediaType: unknown): mediaType is string {
  return typeof mediaType === 'string' && /^[\w.+-]+\/[\w.+-]+(?: *;[ -~]*)?$/.test(mediaType);
}

function kindOf(essence: string, schema: JsonObject): BodyPlan['as'] | undefined {
  if (essence === 'application/x-www-form-urlencoded') return 'form';
  if (essence.startsWith('multipart/')) {
    return essence === 'multipart/form-data' ? 'multipart' : undefined;
  }
  if (isBinary(schema) && !isTextType(essence)) return 'base64';
  if (isJsonType(essence) || essence === '*/*') return 'json';
  return isTextType(essence) ? 'text' : 'base64';
}

function formOf(document: ApiDocument, media: JsonObject, plan: BodyPlan): Body {
  const properties = propertiesOf(document, media.schema, ['allOf', 'anyOf', 'oneOf']);
  const fields: [string, FieldPlan][] = [];
  const files: [string, unknown][] = [];
  for (const [name, raw] of Object.entries(properties)) {
    const schema = document.resolve(raw);
    const { style, explode, contentType } = objectOf(objectOf(media.encoding)[name]);
    const many = isBinary(document.resolve(schema.items));
    const field: FieldPlan = {
      ...(typeof style === 'string' && { style }),
      ...(typeof explode === 'boolean' && { explode }),
      ...(isSendableType(contentType) && { mediaType: contentType }),
    };
    if (plan.as === 'multipart' && (many || isBinary(schema))) {
      field.file = true;
      const { description } = schema;
      files.push([name, { description, ...(many ? { type: 'array', items: file } : file) }]);
    }
    if (Object.keys(field).length > 0) fields.push([name, field]);
  }
  if (fields.length > 0) plan.fields = Object.fromEntries(fields);
  if (files.length === 0) return { plan, schema: media.schema ?? { type: 'object' } };
  const { required } = document.resolve(media.schema);
  const withFiles = { ...properties, ...Object.fromEntries(files) };
  return { plan, schema: { type: 'object', properties: withFiles, required } };
}

/** The one form of a request body that a model can best write. */
export function bodyOf(document: ApiDocument, requestBody: JsonObject): Body | undefined {
  const offered = Object.entries(objectOf(requestBody.content)).map(([type, raw]) => {
    const media = objectOf(raw);
    const schema = document.resolveOrEmpty(media.schema);
    return { type, media, schema, as: kindOf(essenceOf(type), schema) };
  });
  if (offered.length === 0) return undefined;
  const [chosen] = preferred.flatMap((as) => {
    const forms = offered.filter((one) => one.as === as);
    return forms.find(({ type }) => essenceOf(type) === 'application/json') ?? forms[0] ?? [];
  });
  if (!chosen?.as) {
    throw new Unusable(`Its body is ${offered[0]!.type.slice(0, 80)}, which Gangway cannot write.`);
  }
  const { type, media, schema, as } = chosen;
  const usual = { json: 'application/json', text: 'text/plain' }[as as string];
  const plan: BodyPlan = {
    mediaType: isSendableType(type) ? type : (usual ?? 'application/octet-stream'),
    as,
    ...(requestBody.required === true && { required: true }),
  };
  if (as === 'form' || as === 'multipart') return formOf(document, media, plan);
  if (as === 'json') return { plan, schema: media.schema };
  if (as === 'base64') return { plan, schema: base64 };
  const written = { type: 'string', description: `Text of the type ${plan.mediaType}.` };
  return { plan, schema: schema.type === 'string' ? schema : written };
}
