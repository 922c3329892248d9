import { z } from 'zod';
import type { JsonObject, ModelSpec } from '#contracts';
import { checkUrlTemplate, credentialRoots, headers, headerValue } from './endpoint.ts';
import { amount, count, filled, json } from './fields.ts';
import { defineKind, type Inspector } from './inspector.ts';

/**
 * The fields, in any provider's format, that carry the conversation, its tools and the stream. To
 * replace one would bypass policy, mix users' conversations, or give an answer that cannot be read.
 */
const ownFields = new Set([
  ...['model', 'messages', 'input', 'contents', 'prompt'],
  ...['system', 'systeminstruction', 'instructions'],
  ...['conversation', 'previousresponseid', 'cachedcontent'],
  ...['tools', 'toolchoice', 'toolconfig', 'functions', 'functioncall', 'mcpservers'],
  ...['stream', 'background', 'n'],
]);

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
  context_tokens: count.optional().describe('How much the model can read. Learned if unset.'),
  reasoning_effort: filled.optional().describe("The provider's word, such as low or high."),
  temperature: amount.refine((value) => value <= 2, 'must be at most 2.').optional(),
  extra_body: json.optional().describe("More fields for each request, in the provider's spelling."),
  fallback: filled.optional().describe('The model in models/ that answers when this one cannot.'),
  prices: z
    .strictObject({
      input: amount,
      cached_input: amount.optional(),
      cache_write: amount.optional(),
      output: amount,
    })
    .optional()
    .describe('For a million tokens.'),
});

function checkExtraBody(body: JsonObject, inspector: Inspector): void {
  for (const [field, value] of Object.entries(body)) {
    // Google reads a field in snake case and in camel case alike.
    if (ownFields.has(field.replaceAll('_', '').toLowerCase())) {
      inspector.error(['extra_body', field], 'is a field that Gangway must set itself. Remove it.');
    } else if (/\{\{[-\s]*(\.env|\.user|sealed)\b/.test(JSON.stringify(value))) {
      inspector.error(
        ['extra_body', field],
        'would be sent as it is written, since extra_body is no template. Put a secret in headers.',
      );
    }
  }
}

export const model = defineKind(schema, (file, inspector, { name }): ModelSpec => {
  inspector.template(['model'], file.model, ['env']);
  checkUrlTemplate('base_url', file.base_url, inspector);
  inspector.template(['api_key'], file.api_key, credentialRoots);
  inspector.template(['headers'], file.headers, credentialRoots);
  if (file.provider === 'openai_compatible' && !file.base_url) {
    inspector.error(['provider'], 'is openai_compatible, which needs base_url. Add it.');
  }
  checkExtraBody(file.extra_body ?? {}, inspector);
  if (file.fallback === name) {
    inspector.error(['fallback'], 'names this model itself. Name another, or remove the key.');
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
    reasoningEffort: file.reasoning_effort,
    temperature: file.temperature,
    extraBody: file.extra_body,
    fallback: file.fallback,
    prices: file.prices && {
      input: file.prices.input,
      cachedInput: file.prices.cached_input,
      cacheWrite: file.prices.cache_write,
      output: file.prices.output,
    },
  };
});
