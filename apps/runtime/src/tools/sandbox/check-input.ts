import { Ajv } from 'ajv';
import { Ajv2020, type ErrorObject, type ValidateFunction } from 'ajv/dist/2020.js';
import { LRUCache } from 'lru-cache';
import { type JsonObject, plainText } from '#contracts';
import { holdsExactNumber, roundedCopy, useExactKeywords } from './exact-keywords.ts';

const validators = new LRUCache<string, ValidateFunction>({ max: 500 });

/**
 * Says what is wrong with an input, and fills in its defaults. It runs in a worker, because a
 * tenant's `pattern` can take any time to match.
 */
export function checkInput(schema: JsonObject, input: JsonObject): string | undefined {
  const exact = holdsExactNumber([schema, input]);
  const key = `${exact} ${JSON.stringify(schema)}`;
  let validate = validators.get(key);
  if (!validate) {
    const Dialect = plainText(schema.$schema).includes('/draft-0') ? Ajv : Ajv2020;
    const ajv = new Dialect({
      strict: false,
      meta: false,
      validateSchema: false,
      validateFormats: false,
      allErrors: true,
      useDefaults: true,
      ownProperties: true,
      logger: false,
    });
    if (exact) useExactKeywords(ajv);
    validate = ajv.compile(roundedCopy({ ...schema, $async: false }));
    validators.set(key, validate);
  }
  if (validate(exact ? roundedCopy(input) : input)) return undefined;
  return validate.errors?.slice(0, 10).map(describe).join('; ');
}

function describe({ instancePath, message, params }: ErrorObject): string {
  const place = instancePath.slice(1).replaceAll('/', '.') || 'the input';
  const detail: unknown = params.additionalProperty ?? params.allowedValues;
  return `${place} ${message}${detail === undefined ? '' : ` (${JSON.stringify(detail)})`}`.slice(
    0,
    500,
  );
}
