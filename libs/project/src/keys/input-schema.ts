import { createRequire } from 'node:module';
import type { Ajv } from 'ajv';
import { plainText } from '#contracts';
import { json } from './values.ts';

const require = createRequire(import.meta.url);
const checkers = new Map<string, Ajv>();

/** Loaded on first use: it would add a tenth of a second to commands that meet no schema. */
function checkerFor(dialect: unknown): Ajv {
  const module = plainText(dialect).includes('/draft-0') ? 'ajv' : 'ajv/dist/2020.js';
  if (!checkers.has(module))
    checkers.set(module, new (require(module) as typeof Ajv)({ strictNumbers: false }));
  return checkers.get(module)!;
}

/** Checked against the meta-schema only, so none of its own patterns runs here. */
export const inputSchema = json.superRefine(({ $schema, ...schema }, context) => {
  if (schema.type !== undefined && schema.type !== 'object') {
    return context.addIssue('must have "type: object", since arguments are named.');
  }
  const checker = checkerFor($schema);
  // Ajv knows only doubles.
  const rounded = JSON.parse(JSON.stringify(schema)) as object;
  const [error] = checker.validateSchema(rounded) ? [] : checker.errors!;
  if (!error) return;
  const allowed: unknown = error.params.allowedValues;
  context.addIssue({
    code: 'custom',
    path: error.instancePath.split('/').slice(1),
    message: `is not valid JSON Schema: it ${error.message}${Array.isArray(allowed) ? ` (${allowed.join(', ')})` : ''}.`,
  });
});
