import { z } from 'zod';
import type { JsonObject, ResourceKind, ResourceSource, SpecByKind } from '#contracts';
import { type Finding, validate } from '../yaml/validate.ts';
import type { Path } from '../yaml/yaml-file.ts';
import { checkUrlTemplate } from './endpoint.ts';
import type { Inspector } from './inspector.ts';
import { type Field, fieldOf, placeOf } from './key.ts';

/** A place where one resource names another, or a tool's path. */
export type Mention = { path: Path } & (
  { tool: string } | { kind: ResourceKind; name: string; ifMissing: Finding['severity'] }
);

export function toolMentions({ tools = [] }: { tools?: string[] }): Mention[] {
  return tools.map((tool, index) => ({ path: ['tools', index], tool }));
}

interface KindTraits<Spec> {
  /** The name of its GraphQL type. */
  title: string;
  about: string;
  /** Why a name is not allowed. */
  nameFault?(name: string): string | undefined;
  mentions?(spec: Spec): Mention[];
}

interface KindDefinition<Spec, Keys extends z.ZodRawShape, File> extends KindTraits<Spec> {
  keys: Keys;
  /** Picks, from the keys as written, those that count in the inspector's environment. */
  choose?(written: JsonObject, inspector: Inspector): JsonObject;
  /** Finds what no one key's schema can, such as keys that contradict each other. */
  check?(file: File, inspector: Inspector, source: ResourceSource): void;
  /** Values of the spec that are no key. */
  derived?: Record<
    string,
    Pick<Field, 'type' | 'about' | 'optional'> & {
      of(file: File, inspector: Inspector, source: ResourceSource): unknown;
    }
  >;
}

export interface Kind<Spec> extends KindTraits<Spec> {
  schema: z.ZodObject;
  fields: Field[];
  toSpec(file: JsonObject, source: ResourceSource, inspector: Inspector): Spec | undefined;
}

/**
 * A kind's spec, JSON Schema, GraphQL types and console forms all follow from its keys. Run
 * `npm run generate` after a change.
 */
export function defineKind<Name extends ResourceKind, Keys extends Record<string, z.ZodType>>(
  name: Name,
  definition: KindDefinition<SpecByKind[Name], Keys, z.output<z.ZodObject<Keys>>>,
): Kind<SpecByKind[Name]> {
  const { keys, choose, check, derived = {}, ...traits } = definition;
  const schema = z.strictObject({ type: z.literal(name).optional(), ...keys });
  const fields = Object.entries(keys).map(([key, schema]) => fieldOf(key, schema));
  return {
    ...traits,
    schema,
    fields: [
      ...fields,
      ...Object.entries(derived).map(([name, field]) => ({ ...field, name, specName: name })),
    ],
    toSpec(written, source, inspector) {
      const { data, findings } = validate(
        schema as z.ZodType,
        choose?.(written, inspector) ?? written,
      );
      for (const finding of findings) inspector.findings.push(finding);
      if (!data) return undefined;
      const file = data as z.output<z.ZodObject<Keys>> & JsonObject;
      for (const { key, holds, reads } of fields) {
        if (holds === 'url') checkUrlTemplate(key!, file[key!] as string | undefined, inspector);
        else if (reads) inspector.template([key!], file[key!], reads);
      }
      check?.(file, inspector, source);

      const spec: JsonObject = {};
      for (const [name, { of }] of Object.entries(derived))
        spec[name] = of(file, inspector, source);
      for (const field of fields) {
        const { toSpec = (value) => value, otherwise } = field;
        const value = file[field.key!];
        placeOf(spec, field)[field.specName] =
          value === undefined ? otherwise?.(source.name) : toSpec(value as never, inspector);
      }
      return spec as unknown as SpecByKind[Name];
    },
  };
}
