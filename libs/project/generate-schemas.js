// Rewrites what follows from the kinds' keys: schemas/, the specs' types and the console's fields.
// With --check it changes nothing, and fails if one of them has drifted.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { jsonSchemas, kinds } from './src/index.ts';

const notice = '// Written by `npm run generate` from libs/project/src/kinds. Do not edit.';
const specName = (kind) => `${`_${kind}`.replace(/_(.)/g, (_, c) => c.toUpperCase())}Spec`;

const specTypes = {
  text: 'string',
  flag: 'boolean',
  count: 'number',
  amount: 'number',
  duration: 'number',
  list: 'string[]',
  textMap: 'Record<string, string>',
  json: 'JsonObject',
  jsonList: 'JsonObject[]',
};

function member({ specName, specType, shape, type, choices, optional, about, reads, holds }) {
  const note = [about, (reads || holds) && 'A template.'].filter(Boolean).join(' ');
  const shaped = shape && `${shape.specName ?? shape.title}${type === 'jsonList' ? '[]' : ''}`;
  const written =
    specType ?? shaped ?? choices?.map((one) => `'${one}'`).join(' | ') ?? specTypes[type];
  return `${note && `/** ${note.replaceAll('*/', '*\\/')} */\n`}${specName}${optional ? '?' : ''}: ${written};`;
}

function specInterface(name, { about, fields }) {
  const members = [...Map.groupBy(fields, ({ group }) => group)].map(([group, inside]) => {
    const lines = inside.map(member).join('\n');
    return group ? `${group}: {\n${lines}\n};` : lines;
  });
  return `/** ${about} */\nexport interface ${name} {\n${members.join('\n')}\n}`;
}

function specs() {
  const within = ({ fields }) =>
    fields.flatMap((one) => [one, ...(one.shape ? within(one.shape) : [])]);
  const fields = Object.values(kinds).flatMap(within);
  const shapes = new Set(fields.flatMap(({ shape }) => shape ?? []));
  const parts = new Set(fields.flatMap(({ specType }) => specType?.match(/\b[A-Z]\w+/g) ?? []));
  const names = Object.keys(kinds);
  return `${notice}
    import type { JsonObject } from './json.ts';
    import type { ${[...parts].sort()} } from './spec-parts.ts';

    export const resourceKinds = ${JSON.stringify(names)} as const;

    ${[...shapes].map((shape) => specInterface(shape.specName ?? shape.title, shape)).join('\n\n')}

    ${names.map((kind) => specInterface(specName(kind), kinds[kind])).join('\n\n')}

    export interface SpecByKind {
      ${names.map((kind) => `${kind}: ${specName(kind)};`).join('\n')}
    }`;
}

/** Options explain themselves, and the console has its own words for a secret. */
function keyField({ key, form, type, holds, about, required, default: initial }) {
  const control =
    { secret: 'secret', url: 'mono' }[holds] ?? { flag: 'switch', list: 'lines' }[type];
  return {
    ...{
      key,
      type: control,
      hint: form.options || holds === 'secret' ? undefined : about,
      required: required || undefined,
    },
    ...{ default: typeof initial === 'object' ? undefined : initial, ...form },
  };
}

function consoleFields() {
  const table = Object.entries(kinds).map(([kind, { fields }]) => [
    kind,
    fields.filter(({ form }) => form).map(keyField),
  ]);
  const guarded = Object.keys(kinds).filter((kind) => 'security' in kinds[kind].schema.shape);
  return `${notice}
    import type { KeyField, ResourceKind } from '#contracts';

    export const kindsWithPolicy: ResourceKind[] = ${JSON.stringify(guarded)};

    export const keyFields: Record<ResourceKind, KeyField[]> = ${JSON.stringify(Object.fromEntries(table))};`;
}

const files = {
  'libs/contracts/src/specs.generated.ts': specs(),
  'apps/web/src/console/generated/key-fields.ts': consoleFields(),
};
for (const [name, schema] of Object.entries(jsonSchemas()))
  files[`schemas/${name}`] = JSON.stringify(schema);

for (const [file, text] of Object.entries(files)) {
  const filepath = fileURLToPath(new URL(`../../${file}`, import.meta.url));
  const formatted = await format(text, { ...(await resolveConfig(filepath)), filepath });
  if (!process.argv.includes('--check')) writeFileSync(filepath, formatted);
  else if (readFileSync(filepath, 'utf8') !== formatted) {
    console.error(`${file} is out of date (npm run generate).`);
    process.exitCode = 1;
  }
}
