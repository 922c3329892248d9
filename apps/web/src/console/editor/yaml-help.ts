/** The part of JSON Schema that the files in `schemas/` use. */
export interface Schema {
  description?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: Schema[];
  $ref?: string;
}

/** What the project has that a file can name. */
export interface Names {
  tools: string[];
  agents: string[];
  models: string[];
}

export interface Suggestion {
  label: string;
  apply?: string;
  info?: string;
}

const namesByKey = new Map<string | undefined, keyof Names>([
  ['tool', 'tools'],
  ['tools', 'tools'],
  ['agent', 'agents'],
  ['agents', 'agents'],
  ['model', 'models'],
  ['fallback', 'models'],
]);

/** A line's indentation with its dashes, and its key. A half-typed file has no syntax tree to ask. */
const lineStart = /^( *(?:- +)*)(?:([\w-]+):(?= |$))?/;

/** The keys under which the last of these lines stands. Lists add none. */
function parentsOf(lines: string[]): string[] {
  const [, own = '', ownKey] = lineStart.exec(lines.at(-1)!)!;
  // A list's entries may be indented no further than its key.
  let column = ownKey || !own.includes('-') ? own.length : own.lastIndexOf('-') + 1;
  const parents: string[] = [];
  for (const line of lines.slice(0, -1).reverse()) {
    const [, indent = '', key] = lineStart.exec(line)!;
    if (!key || indent.length >= column) continue;
    parents.unshift(key);
    column = indent.length;
  }
  return parents;
}

/** A schema with each of its alternatives, and those of its list's entries. */
function formsOf(root: Schema, schema?: Schema): Schema[] {
  if (!schema) return [];
  if (schema.$ref) return formsOf(root, root.properties?.[schema.$ref.split('/').at(-1)!]);
  return [schema, ...[...(schema.anyOf ?? []), schema.items].flatMap((one) => formsOf(root, one))];
}

function schemasAt(root: Schema, path: string[]): Schema[] {
  return path.reduce(
    (schemas, key) =>
      schemas.flatMap(({ properties = {} }) =>
        Object.hasOwn(properties, key) ? formsOf(root, properties[key]) : [],
      ),
    [root],
  );
}

function describe([schema]: Schema[]): string | undefined {
  const initial = schema?.default;
  const parts = [
    schema?.description,
    schema?.enum && `One of ${schema.enum.join(', ')}.`,
    initial !== undefined &&
      typeof initial !== 'object' &&
      initial !== '' &&
      `Default: ${initial}.`,
  ];
  return parts.filter(Boolean).join(' ') || undefined;
}

/** What the schema says of the key on the last of these lines. */
export function helpFor(
  root: Schema,
  lines: string[],
): { key: string; column: number; text: string } | undefined {
  const [, indent = '', key] = lineStart.exec(lines.at(-1)!)!;
  const text = key && describe(schemasAt(root, [...parentsOf(lines), key]));
  return text ? { key, column: indent.length, text } : undefined;
}

function valuesOf(root: Schema, path: string[], names: Names): string[] {
  const schemas = schemasAt(root, path);
  const named = namesByKey.get(path.at(-1));
  // In a model's own file, `model` is the provider's name for it.
  const isProviders = path.at(-1) === 'model' && root.properties?.provider;
  if (named && schemas.length > 0 && !isProviders) return names[named];
  return schemas
    .flatMap((schema) => {
      const isFlag = [schema.type].flat()[0] === 'boolean';
      return schema.enum ?? (schema.const ? [schema.const] : isFlag ? [true, false] : []);
    })
    .map(String);
}

/** What may be typed at the end of these lines, in place of the last `typed` characters. */
export function suggestionsFor(
  root: Schema,
  lines: string[],
  names: Names,
): { typed: number; options: Suggestion[] } {
  const line = lines.at(-1)!;
  const labelled = (labels: string[]): Suggestion[] => labels.map((label) => ({ label }));

  const word = line.split(/[^\w./*-]/).at(-1)!;
  if (word.startsWith('.') && line.lastIndexOf('{{') > line.lastIndexOf('}}')) {
    const ids = lines.flatMap((one) => /^[ -]*id: *([\w-]+)/.exec(one)?.[1] ?? []);
    const ofFlow = ['.input', ...ids.slice(0, -1).map((id) => `.steps.${id}`)];
    const roots = ['.user.email', '.user.groups', ...(root.properties?.steps ? ofFlow : ['.env'])];
    return { typed: word.length, options: labelled(roots) };
  }

  const [start, indent = '', key] = lineStart.exec(line)!;
  const parents = parentsOf(lines);
  const typed = Math.min(word.length, line.length - start.length);
  if (key) {
    const values = line === start ? [] : valuesOf(root, [...parents, key], names);
    return { typed, options: labelled(values) };
  }
  if (indent.length + typed < line.length) return { typed, options: [] };
  const keys = schemasAt(root, parents)
    .flatMap(({ properties = {} }) => Object.keys(properties))
    .map((label) => ({
      label,
      apply: `${label}: `,
      info: describe(schemasAt(root, [...parents, label])),
    }));
  return { typed, options: [...keys, ...labelled(valuesOf(root, parents, names))] };
}
