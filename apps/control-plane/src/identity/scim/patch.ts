import { canonicalJson, isJsonObject, type JsonObject } from '#contracts';
import { parsePath, type Path } from './paths.ts';
import {
  type Attribute,
  attributesOf,
  named,
  readValue,
  type ResourceType,
  same,
  valueAt,
} from './schemas.ts';
import { ScimError } from './scim-error.ts';

type Verb = 'add' | 'replace' | 'remove';

const maxOperations = 1000;
/** A group's members are walked once for each operation. */
const maxSteps = 2_000_000;

/** A member is known by its id alone, whatever else is sent with it. */
const identityOf = (item: JsonObject): string =>
  'type' in item ? canonicalJson([item.type, item.value]) : String(item.value);

function withPart(
  item: JsonObject,
  attribute: Attribute,
  name: string,
  value: unknown,
): JsonObject {
  const part = named(attribute.subAttributes, name);
  return part ? { ...item, [part.name]: readValue(part, value) } : item;
}

function patchList(
  items: JsonObject[],
  attribute: Attribute,
  verb: Verb,
  path: Path,
  value: unknown,
): JsonObject[] | undefined {
  const { where, part } = path;
  const given = (): JsonObject[] => (readValue(attribute, value) ?? []) as JsonObject[];
  if (!where && !part) {
    if (verb === 'replace') return value == null ? items : given();
    // Microsoft Entra ID names in `value` those to remove. Without one, all go.
    if (verb === 'remove' && value === undefined) return undefined;
    const listed = new Set(given().map(verb === 'add' ? identityOf : (item) => String(item.value)));
    return verb === 'add'
      ? [...items.filter((item) => !listed.has(identityOf(item))), ...given()]
      : items.filter((item) => !listed.has(String(item.value)));
  }
  const matches = (item: JsonObject): boolean =>
    (where ?? []).every((test) => same(valueAt(item, test.path.attribute), test.value));
  if (verb === 'remove' && !part) return items.filter((item) => !matches(item));
  const changed = (item: JsonObject): JsonObject =>
    part
      ? withPart(item, attribute, part, verb === 'remove' ? null : value)
      : { ...item, ...given()[0] };
  if (verb === 'remove' || items.some(matches))
    return items.map((item) => (matches(item) ? changed(item) : item));
  // Entra also replaces the value of an entry that is not there yet.
  const fresh = (where ?? []).reduce<JsonObject>(
    (item, test) => withPart(item, attribute, test.path.attribute, test.value),
    {},
  );
  return [...items, changed(fresh)];
}

function patchValue(
  current: unknown,
  attribute: Attribute,
  verb: Verb,
  path: Path,
  value: unknown,
): unknown {
  if (attribute.multiValued)
    return patchList((current ?? []) as JsonObject[], attribute, verb, path, value);
  if (path.where || (path.part && attribute.type !== 'complex'))
    throw new ScimError('invalidPath', `${attribute.name} has a single value.`);
  const given = verb === 'remove' ? null : value;
  if (path.part) return withPart((current ?? {}) as JsonObject, attribute, path.part, given);
  const read = readValue(attribute, given);
  return isJsonObject(read) ? { ...(current as JsonObject), ...read } : read;
}

function stepsOf(operation: unknown): { verb: Verb; path: string; value: unknown }[] {
  const [op, path, value] = ['op', 'path', 'value'].map((name) => valueAt(operation, name));
  const verb = (['add', 'replace', 'remove'] as const).find((one) => same(one, op));
  if (!verb) throw new ScimError('invalidSyntax', 'op must be add, replace or remove.');
  if (path) return [{ verb, path: String(path), value }];
  if (verb === 'remove') throw new ScimError('noTarget', 'A remove needs a path.');
  if (!isJsonObject(value))
    throw new ScimError('invalidValue', 'With no path, value must be an object.');
  return Object.entries(value).map(([key, inner]) => ({ verb, path: key, value: inner }));
}

/** Gives a document as the operations of a PATCH leave it (RFC 7644, section 3.5.2). */
export function applyPatch(type: ResourceType, document: JsonObject, body: unknown): JsonObject {
  const operations = valueAt(body, 'Operations');
  if (!Array.isArray(operations))
    throw new ScimError('invalidSyntax', 'Operations must be a list.');
  const steps = operations.flatMap(stepsOf);
  const patched = { ...document };
  let work = 0;
  for (const { verb, path: written, value } of steps) {
    const path = parsePath(written, type);
    const attribute = path && named(attributesOf(type), path.attribute);
    if (!attribute) continue;
    const current = patched[attribute.name];
    work += Array.isArray(current) ? current.length : 0;
    if (steps.length > maxOperations || work > maxSteps)
      throw new ScimError('invalidValue', 'These are too many operations. Send fewer at a time.');
    patched[attribute.name] = patchValue(current, attribute, verb, path, value);
    if (attribute.required && patched[attribute.name] === undefined)
      throw new ScimError('mutability', `${attribute.name} is required, so it cannot be removed.`);
  }
  return patched;
}
