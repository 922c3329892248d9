import { z } from 'zod';
import type { ModelSpec } from '#contracts';
import { checkUrlTemplate, credentialRoots, headers, headerValue } from './endpoint.ts';
import { count, filled } from './fields.ts';
import { defineKind } from './inspector.ts';

const schema = z.strictObject({
  type: z.literal('model').optional(),
  provider: z.enum(['openai_compatible', 'anthropic', 'openai', 'google', 'bedrock']),
  model: filled.describe("The provider's name for the model. May read {{ .env.NAME }}."),
  display_name: filled.optional().describe('Shown in the chat.'),
  base_url: filled.optional().describe('Needed for openai_compatible. May read {{ .env.NAME }}.'),
  api_key: headerValue.optional().describe('Usually "{{ .env.NAME }}".'),
  headers,
  region: z
    .string()
    .regex(/^[a-z0-9-]+$/, 'must be a region such as us-east-1.')
    .optional(),
  max_output_tokens: count.optional(),
  context_tokens: count.default(128_000).describe('A longer history is trimmed to fit.'),
});

export const model = defineKind(schema, (file, inspector): ModelSpec => {
  inspector.template(['model'], file.model, ['env']);
  checkUrlTemplate('base_url', file.base_url, inspector);
  inspector.template(['api_key'], file.api_key, credentialRoots);
  inspector.template(['headers'], file.headers, credentialRoots);
  if (file.provider === 'openai_compatible' && !file.base_url) {
    inspector.error(['provider'], 'is openai_compatible, which needs base_url. Add it.');
  }
  return {
    provider: file.provider,
    model: file.model,
    displayName: file.display_name,
    baseUrl: file.base_url,
    apiKey: file.api_key || undefined,
    headers: file.headers,
    region: file.region,
    maxOutputTokens: file.max_output_tokens,
    contextTokens: file.context_tokens,
  };
});
