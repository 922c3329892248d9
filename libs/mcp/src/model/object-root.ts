import { addWords, both, type Schema } from './schema.ts';

/** Each nested branch repeats its parent's properties, so only so many are spread out. */
const maxNestedBranches = 20;

function branchesOf({ anyOf, ...common }: Schema): Schema[] {
  if (!anyOf || anyOf.length > maxNestedBranches) return [common];
  const { properties = {}, required = [] } = common;
  return anyOf.map((branch) => both(branch, { properties, required }));
}

function either(variants: Schema[]): Schema {
  const distinct = [
    ...new Map(variants.map((variant) => [JSON.stringify(variant), variant])).values(),
  ];
  if (distinct.length === 1) return distinct[0]!;
  // The usual case is a discriminator, with one value in each branch.
  if (distinct.every((variant) => variant.enum && variant.type === distinct[0]!.type)) {
    return { ...distinct[0], enum: [...new Set(distinct.flatMap((variant) => variant.enum))] };
  }
  return { anyOf: distinct };
}

function branchInWords({ properties = {}, required = [] }: Schema): string {
  const names = [...new Set([...required, ...Object.keys(properties)])];
  const parts = names.map((name) => {
    const values = Object.hasOwn(properties, name) ? properties[name]!.enum : undefined;
    const fixed = values?.length === 1 ? ` = ${JSON.stringify(values[0])}` : '';
    return `${name}${fixed}${required.includes(name) ? '' : ' (optional)'}`;
  });
  return parts.join(', ') || 'nothing more';
}

/**
 * Providers want one plain object at the root. A choice there becomes one object with every
 * branch's properties, which requires only what all branches do. Its description gives the rule.
 */
export function objectRoot(schema: Schema): Schema {
  const root: Schema = { type: 'object', properties: schema.properties ?? {} };
  if (schema.description) root.description = schema.description;
  let required = schema.required ?? [];
  if (schema.anyOf) {
    const branches = schema.anyOf
      .flatMap(branchesOf)
      .filter(({ type = 'object' }) => type.includes('object'));
    const variants = Map.groupBy(
      branches.flatMap((branch) => Object.entries(branch.properties ?? {})),
      ([name]) => name,
    );
    const properties = Object.fromEntries(
      [...variants].map(([name, entries]) => [name, either(entries.map(([, variant]) => variant))]),
    );
    root.properties = both(root, { properties }).properties;
    const always = branches[0]?.required?.filter((name) =>
      branches.every((branch) => branch.required?.includes(name)),
    );
    required = [...new Set([...required, ...(always ?? [])])];
    if (branches.length > 1) {
      const choices = branches.map((branch, index) => `(${index + 1}) ${branchInWords(branch)}`);
      addWords(root, `Give the arguments of one of these: ${choices.join('; ')}.`);
    }
  } else if (schema.additionalProperties !== undefined) {
    root.additionalProperties = schema.additionalProperties;
  }
  if (required.length > 0) root.required = required;
  return root;
}
