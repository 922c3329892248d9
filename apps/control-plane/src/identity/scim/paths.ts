import { isJsonObject, type JsonObject } from '#contracts';
import { type ResourceType, same } from './schemas.ts';
import { ScimError } from './scim-error.ts';

/** `emails[type eq "work"].value` */
export interface Path {
  attribute: string;
  where?: Comparison[];
  part?: string;
}

export interface Comparison {
  path: Path;
  value: string;
}

const quoted = String.raw`"(?:[^"\\]|\\.)*"`;
const bracket = String.raw`\[((?:${quoted}|[^"[\]])+)\]`;
const pathPattern = new RegExp(String.raw`^([\w$-]+)(?:${bracket})?(?:\.([\w$-]+))?$`);
const term = new RegExp(
  String.raw`^([\w$:.-]+(?:${bracket}(?:\.\w+)?)?)(?: +eq +(${quoted}|true|false))?(?: +and +(?=\S)|$)`,
  'i',
);
const maxLength = 2000;

/** Gives nothing for an attribute of an extension, since none is kept. */
export function parsePath(written: string, type?: ResourceType): Path | undefined {
  const prefix = `${type?.schema}:`;
  const path = same(written.slice(0, prefix.length), prefix)
    ? written.slice(prefix.length)
    : written;
  if (/^urn:/i.test(path)) return undefined;
  const [, attribute, filter, part] = (path.length <= maxLength && pathPattern.exec(path)) || [];
  if (!attribute)
    throw new ScimError('invalidPath', `${path.slice(0, 200)} is not an attribute's path.`);
  return { attribute, where: filter ? parseFilter(filter) : undefined, part };
}

export function unsupportedFilter(): ScimError {
  return new ScimError(
    'invalidFilter',
    'A filter may use only "eq" and "and", on id, externalId, userName, emails, active, a group\'s displayName, and members.',
  );
}

function literal(text: string): string {
  try {
    const value = String(JSON.parse(text.startsWith('"') ? text : text.toLowerCase()));
    if (!/[\0\p{Cs}]/u.test(value)) return value;
  } catch {
    // Refused below.
  }
  throw unsupportedFilter();
}

/** Comparisons that must all hold. That is all that directories use of RFC 7644, section 3.4.2.2. */
export function parseFilter(filter: string, type?: ResourceType): Comparison[] {
  if (filter.length > maxLength) throw unsupportedFilter();
  const all: Comparison[] = [];
  for (let rest = filter.trim(); rest;) {
    const [whole, written, , value] = term.exec(rest) ?? [];
    const path = written && parsePath(written, type);
    if (!path) throw unsupportedFilter();
    rest = rest.slice(whole!.length);
    if (value) {
      all.push({ path, value: literal(value) });
      continue;
    }
    // `members[value eq "1"]` says the same as `members.value eq "1"`.
    const own = path.where?.find((inner) => same(inner.path.attribute, 'value'));
    if (!own || path.part) throw unsupportedFilter();
    all.push({
      path: { ...path, where: path.where!.filter((one) => one !== own) },
      value: own.value,
    });
  }
  return all;
}

/** What `attributes` and `excludedAttributes` ask for (RFC 7644, section 3.9). */
export class Selection {
  private readonly wanted?: Path[];
  private readonly excluded: Path[];

  constructor(type: ResourceType, attributes: unknown, excludedAttributes: unknown) {
    const pathsIn = (given: unknown): Path[] =>
      String(given ?? '')
        .split(',', 100)
        .flatMap((name) => (name.trim() && parsePath(name.trim(), type)) || []);
    this.wanted = String(attributes ?? '') ? pathsIn(attributes) : undefined;
    this.excluded = pathsIn(excludedAttributes);
  }

  has(attribute: string, part?: string): boolean {
    const covers = (path: Path): boolean =>
      same(path.attribute, attribute) && (!path.part || same(path.part, part));
    const touches = (path: Path): boolean =>
      part ? covers(path) : same(path.attribute, attribute);
    return (this.wanted?.some(touches) ?? true) && !this.excluded.some(covers);
  }

  of({ schemas, id, ...resource }: JsonObject): JsonObject {
    const inner = (attribute: string, value: unknown): unknown => {
      if (Array.isArray(value)) return value.map((item) => inner(attribute, item));
      if (!isJsonObject(value)) return value;
      return Object.fromEntries(
        Object.entries(value).filter(([part]) => this.has(attribute, part)),
      );
    };
    const entries = Object.entries(resource)
      .filter(([attribute]) => this.has(attribute))
      .map(([attribute, value]) => [attribute, inner(attribute, value)]);
    return { schemas, id, ...Object.fromEntries(entries) };
  }
}
