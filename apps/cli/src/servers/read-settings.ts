import { existsSync, readFileSync } from 'node:fs';
import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import { GangwayError, isJsonObject, type JsonObject } from '#contracts';
import { type Settings, settingsSchema } from '#server/settings';
import { readVariable } from '../io/read-variable.ts';

const defaultFile = 'gangway.toml';

const variableFor = (path: PropertyKey[]): string => `GANGWAY_${path.join('_').toUpperCase()}`;

export function settingsError(causes: string[]): GangwayError {
  const list = causes.map((cause) => `  ${cause}`).join('\n');
  return new GangwayError('config_error', `Gangway cannot start with these settings:\n${list}`);
}

function readFile(file: string): JsonObject {
  try {
    return parseToml(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    // The parser's message goes on to quote the file, which can hold a key.
    const { message, line } = error as Error & { line?: number };
    throw settingsError([`${file}${line ? `:${line}` : ''}: ${message.split('\n')[0]}`]);
  }
}

function readList(path: string[], text: string): unknown {
  if (!text.startsWith('[')) return text.split(',').map((item) => item.trim());
  try {
    return JSON.parse(text);
  } catch {
    throw settingsError([`${variableFor(path)}: expected a JSON list`]);
  }
}

/** Lays the environment's variables over one table of the file. */
function withVariables(schema: z.ZodObject, table: unknown, path: string[]): unknown {
  if (table !== undefined && !isJsonObject(table)) return table;
  const merged = { ...table };
  for (const [key, field] of Object.entries<z.ZodType>(schema.shape)) {
    const inner =
      field instanceof z.ZodPrefault || field instanceof z.ZodDefault ? field.unwrap() : field;
    const at = [...path, key];
    if (inner instanceof z.ZodObject) {
      merged[key] = withVariables(inner, merged[key], at);
      continue;
    }
    const isArray = inner instanceof z.ZodArray;
    const text = readVariable(variableFor(at), { list: isArray || key === 'master_key' });
    if (text) merged[key] = isArray ? readList(at, text) : text;
  }
  return merged;
}

/** The operator's settings: `gangway.toml` under `GANGWAY_*`. An error names keys, never values. */
export function readSettings({ config }: { config?: string } = {}): Settings {
  const file =
    config ?? process.env.GANGWAY_CONFIG ?? (existsSync(defaultFile) ? defaultFile : undefined);
  const { locks, ...table } = file ? readFile(file) : {};
  if (locks) console.error(`${file}: [locks] is ignored. Nodes always agree through the database.`);
  const parsed = settingsSchema.safeParse(withVariables(settingsSchema, table, []));
  if (parsed.success) return parsed.data;
  throw settingsError(
    parsed.error.issues.map(({ path, message }) => {
      const name = path.filter((key) => typeof key === 'string').slice(0, 2);
      return path.length
        ? `${path.join('.')} (${variableFor(name)}): ${message}`
        : `${file}: ${message}`;
    }),
  );
}
