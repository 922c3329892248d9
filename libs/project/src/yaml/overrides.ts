import type { JsonObject } from '#contracts';
import { isJsonObject } from '#contracts';

export const environments = ['dev', 'prod'] as const;
export type Environment = (typeof environments)[number];

/** Leaving these out opens a resource up, so an empty one is never read as left out. */
const keptWhenEmpty = new Set(['security', 'tools']);

/** An override whose rules are commented out must not lift the file's own. `[]` does that. */
const denials = new Set(['exclude', 'ask']);

/**
 * A file's keys as one environment sees them. Mappings merge, and anything else is replaced. A key
 * with no value counts as left out. Keys that start with `x-` only hold anchors.
 */
export function applyOverrides(file: JsonObject, environment: Environment): JsonObject {
  const { dev, prod, ...base } = file;
  const overrides = { dev, prod }[environment];
  return Object.fromEntries(
    Object.entries(isJsonObject(overrides) ? merge(base, overrides) : base).filter(
      ([key, value]) => !key.startsWith('x-') && (value !== null || keptWhenEmpty.has(key)),
    ),
  );
}

function merge(base: JsonObject, overrides: JsonObject): JsonObject {
  const merged = Object.entries(overrides).map(([key, value]) => {
    const under = base[key];
    if (value === null && denials.has(key)) return [key, under ?? null];
    return [key, isJsonObject(value) && isJsonObject(under) ? merge(under, value) : value];
  });
  return { ...base, ...Object.fromEntries(merged) };
}
