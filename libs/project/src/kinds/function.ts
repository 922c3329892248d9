import { z } from 'zod';
import type { FunctionSpec } from '#contracts';
import { filled, flag, text } from './fields.ts';
import { inputSchema } from './input-schema.ts';
import { defineKind } from './inspector.ts';
import { securityOfTools, securitySpec } from './security.ts';

const schema = z.strictObject({
  type: z.literal('function').optional(),
  description: text.default('').describe('Tells the model what the function does.'),
  input_schema: inputSchema.optional().describe('A JSON Schema for the arguments.'),
  category: filled.optional().describe('Such as planning.'),
  read_only: flag.default(false).describe('What read_only in a policy rule sees.'),
  security: securityOfTools,
});

export const functionKind = defineKind(schema, (file, inspector, { code = '' }): FunctionSpec => ({
  description: file.description,
  inputSchema: { type: 'object', ...(file.input_schema ?? { properties: {} }) },
  category: file.category,
  readOnly: file.read_only,
  code,
  security: securitySpec(file.security, inspector),
}));
