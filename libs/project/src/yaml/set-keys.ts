import { type Document, isMap } from 'yaml';
import type { JsonObject } from '#contracts';
import { GangwayError, isJsonObject } from '#contracts';
import type { Environment } from './overrides.ts';
import { YamlFile } from './yaml-file.ts';

/**
 * Sets top-level keys and keeps comments; `null` removes a key. With `environment`, that
 * environment's override of each key goes too, since it would hide the new value.
 */
export function setResourceKeys(
  source: string,
  values: JsonObject,
  environment?: Environment,
): string {
  const { document, problems } = new YamlFile('', source);
  if (problems[0]) {
    throw new GangwayError('invalid_request', `Line ${problems[0].line}: ${problems[0].message}`);
  }
  const overrides = environment && document.get(environment);
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined) continue;
    if (isMap(overrides)) overrides.delete(key);
    if (value !== null) document.set(key, value);
    else if (document.has(key)) document.delete(key);
  }
  const edited = textOf(document);
  // An alias or a merge key can bring back what was just removed, and the edit would not hold.
  const file = new YamlFile('', edited).value ?? {};
  const override = environment && file[environment];
  for (const [key, value] of Object.entries(values)) {
    const overridden =
      value !== undefined && isJsonObject(override) && Object.hasOwn(override, key);
    if (overridden || (value === null && Object.hasOwn(file, key))) {
      throw new GangwayError(
        'invalid_request',
        `"${key}" comes from an anchor, which would undo this change. Edit the source instead.`,
      );
    }
  }
  return edited;
}

function textOf(document: Document): string {
  try {
    return document.toString({ lineWidth: 0, flowCollectionPadding: false });
  } catch (cause) {
    const message =
      'Another key uses an anchor inside the one being replaced. Edit the source instead.';
    throw new GangwayError('invalid_request', message, { cause });
  }
}
