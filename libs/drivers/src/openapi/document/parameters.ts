import type { JsonObject } from '#contracts';
import { flag } from '#mcp';
import { bodyKey, essenceOf, isJsonType, type ParameterPlan, type Place } from '../plan/plan.ts';
import { placeholder } from '../plan/templates.ts';
import { type ApiDocument, listOf, objectOf, Unusable, wordOf } from './api-document.ts';
import { type Operation, shortHash } from './operations.ts';

export interface Parameter {
  plan: ParameterPlan;
  schema: unknown;
  description?: unknown;
}

const delimited = ['spaceDelimited', 'pipeDelimited', 'tabDelimited'];
/** The first is the default. */
const stylesByPlace: Record<Place, string[]> = {
  path: ['simple', 'label', 'matrix', ...delimited],
  query: ['form', 'deepObject', ...delimited],
  header: ['simple', ...delimited],
  cookie: ['form'],
};

/** Headers that say who is calling, or where and how a request goes. */
const ownHeader =
  /^(accept|accept-encoding|(proxy-)?authorization|cookie|host|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|content-(type|length|encoding)|forwarded|x-forwarded-.*|x-(http-)?method(-override)?|x-(original|rewrite)-ur[il]|(x-)?(api-?key|(auth|access)-token))$/;

/** OpenAPI has no key for it, so GitLab writes "The ID or URL-encoded path of the project". */
const asksForEncoding = /\b(ur[il]|percent)[- ]?encoded/i;

/** How a parameter is known among those that the connector or a credential fills. */
export function slotOf(place: string, name: string): string {
  return `${place} ${name.toLowerCase()}`;
}

/** Documents that are written by hand have `in: Query` and `required: "true"`. */
function tidied(declared: JsonObject): JsonObject {
  const { in: place, required, explode } = declared;
  return {
    ...declared,
    in: wordOf(place)?.toLowerCase(),
    required: flag(required),
    explode: flag(explode),
  };
}

/** Those of the path and the operation, of which the operation's win. */
export function declaredParameters(
  document: ApiDocument,
  { shared, own }: Operation,
): JsonObject[] {
  const all = [...listOf(shared.parameters), ...listOf(own.parameters)].map((raw) =>
    tidied(document.resolve(raw)),
  );
  const key = ({ in: place, name }: JsonObject): string =>
    `${wordOf(place)} ${place === 'header' ? wordOf(name)?.toLowerCase() : wordOf(name)}`;
  return [...new Map(all.map((one) => [key(one), one])).values()];
}

function parameterOf(declared: JsonObject, name: string, place: Place): Parameter {
  const [mediaType, media] = Object.entries(objectOf(declared.content))[0] ?? [];
  const styles = stylesByPlace[place];
  const style = styles.find((one) => one === declared.style) ?? styles[0]!;
  const plan: ParameterPlan = {
    key: name,
    name,
    in: place,
    style: mediaType && isJsonType(essenceOf(mediaType)) ? 'json' : style,
    explode: typeof declared.explode === 'boolean' ? declared.explode : style === 'form',
  };
  if (declared.required === true || place === 'path') plan.required = true;
  if (place === 'path' && (declared['x-multi-segment'] ?? declared.allowReserved) === true) {
    plan.slashes = 'kept';
  } else if (place === 'path' && asksForEncoding.test(wordOf(declared.description) ?? '')) {
    plan.slashes = 'encoded';
  }
  const schema = declared.schema ?? objectOf(media).schema ?? { type: 'string' };
  return { plan, schema, description: declared.description };
}

const spelled: Record<string, string> = { '<': '_lt', '>': '_gt', '=': '_eq', '!': '_not' };

/** Gives each a key that every model's API takes, and that depends on no order. */
function assignKeys(plans: ParameterPlan[], hasBody: boolean): void {
  for (const plan of plans) {
    const words = plan.name.replace(/[<>=!]/g, (sign) => spelled[sign]!).match(/[\w.-]+/g);
    plan.key = words?.join('_').slice(0, 64) ?? 'value';
  }
  const suffixes = [
    (plan: ParameterPlan) => plan.in,
    (plan: ParameterPlan) => shortHash(`${plan.in} ${plan.name}`),
  ];
  for (const suffixOf of suffixes) {
    for (const [key, twins] of Map.groupBy(plans, (plan) => plan.key)) {
      const taken = key === '__proto__' || (hasBody && key === bodyKey);
      if (twins.length === 1 && !taken) continue;
      for (const twin of twins) twin.key = `${key.slice(0, 57)}_${suffixOf(twin)}`;
    }
  }
}

/** The parameters that are a tool's arguments. `filled` holds the slots that are not. */
export function parametersOf(
  declared: JsonObject[],
  path: string,
  { filled, hasBody }: { filled: Set<string>; hasBody: boolean },
): Parameter[] {
  const inPath = new Set(Array.from(path.matchAll(placeholder), (match) => match[1]!));
  const parameters = [...inPath].map((name) => {
    const own = declared.find((one) => one.in === 'path' && wordOf(one.name) === name);
    return parameterOf(own ?? {}, name, 'path');
  });
  for (const one of declared) {
    const [name, place] = [wordOf(one.name), one.in];
    if (place === 'path') continue;
    if (!name || (place !== 'query' && place !== 'header' && place !== 'cookie')) {
      throw new Unusable('One of its parameters has no name, or an "in" that is not known.');
    }
    if (filled.has(slotOf(place, name))) continue;
    if (place === 'header' && ownHeader.test(name.toLowerCase().replaceAll('_', '-'))) continue;
    if (place !== 'query' && !/^[\w!#$%&'*+.^`|~-]+$/.test(name)) {
      if (one.required !== true) continue;
      throw new Unusable(`It needs the ${place} "${name}", which is no valid name for one.`);
    }
    parameters.push(parameterOf(one, name, place));
  }
  assignKeys(
    parameters.map(({ plan }) => plan),
    hasBody,
  );
  return parameters;
}
