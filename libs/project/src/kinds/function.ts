import { inputSchema } from '../keys/input-schema.ts';
import { key } from '../keys/key.ts';
import { defineKind } from '../keys/kind.ts';
import { securityOfTools } from '../keys/security.ts';
import { filled, flag, text } from '../keys/values.ts';

export const functionKind = defineKind('function', {
  title: 'Function',
  about: 'A tool written in JavaScript.',
  keys: {
    description: text.default('').describe('Tells the model what the function does.'),
    input_schema: key(inputSchema.optional(), {
      about: 'A JSON Schema for the arguments.',
      otherwise: () => ({ type: 'object', properties: {} }),
      toSpec: (schema) => ({ type: 'object', ...schema }),
    }),
    category: filled.optional().describe('Such as planning.'),
    read_only: flag.default(false).describe('What read_only in a policy rule sees.'),
    security: securityOfTools(),
  },
  derived: { code: { type: 'text', of: (_file, _inspector, { code = '' }) => code } },
  nameFault: (name) =>
    name.split('/')[0] === 'gangway'
      ? '/lib/gangway/ holds the built-in tools. Use another folder.'
      : undefined,
});
