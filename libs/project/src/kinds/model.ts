import { z } from 'zod';
import { attachmentKinds, type JsonObject } from '#contracts';
import { credentialRoots, headers, token } from '../keys/endpoint.ts';
import { amount, count, filled, json } from '../keys/values.ts';
import type { Inspector } from '../keys/inspector.ts';
import { key, shapeOf } from '../keys/key.ts';
import { defineKind } from '../keys/kind.ts';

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

const providers = {
  anthropic: 'Anthropic',
  openai: 'OpenAI',
  google: 'Google',
  bedrock: 'Amazon Bedrock',
  openai_compatible: 'OpenAI-compatible',
};

const region = z.string().regex(/^[a-z0-9-]+$/, 'must be a region such as us-east-1.');

const prices = z.strictObject({
  input: amount,
  cached_input: amount.optional(),
  cache_write: amount.optional(),
  output: amount,
});

export const model = defineKind('model', {
  title: 'Model',
  about: 'A language model that agents use.',
  keys: {
    provider: key(z.enum(Object.keys(providers)), {
      form: { label: 'Provider', options: providers },
    }),
    model: key(filled, {
      about: "The provider's name for the model. May read {{ .env.NAME }}.",
      reads: ['env'],
      form: { label: 'Model ID', type: 'mono' },
    }),
    base_url: key(filled.optional(), {
      about: 'Needed for an OpenAI-compatible server. May read {{ .env.NAME }}.',
      holds: 'url',
      form: {
        label: 'Base URL',
        warning: 'Enter the API key again, as a stored key is not sent to another address.',
      },
    }),
    region: key(region.optional(), {
      form: {
        label: 'Region',
        type: 'mono',
        placeholder: 'us-east-1',
        when: { key: 'provider', is: ['bedrock'] },
      },
    }),
    api_key: key(token.optional(), {
      about: 'Usually "{{ .env.NAME }}".',
      holds: 'secret',
      reads: credentialRoots,
      form: { label: 'API key' },
    }),
    headers,
    display_name: key(filled.optional(), {
      about: 'Shown in the chat.',
      form: { label: 'Display name' },
    }),
    max_output_tokens: count.optional(),
    context_tokens: key(count.optional(), {
      about: 'How much the model can read. Without it, this is learned from the provider.',
      form: { label: 'Context, in tokens' },
    }),
    reasoning_effort: key(filled.optional(), {
      about: "The provider's word, such as low or high. Without it, the provider chooses.",
      form: { label: 'Reasoning effort', type: 'mono', later: true },
    }),
    temperature: key(amount.refine((value) => value <= 2, 'must be at most 2.').optional(), {
      about: 'From 0 to 2. Without it, the provider chooses.',
      form: { label: 'Temperature', later: true },
    }),
    attachments: key(z.array(z.enum(attachmentKinds)).optional(), {
      about: 'The kinds of file that people may attach. Without it, all that the model reads.',
    }),
    extra_body: json
      .optional()
      .describe("More fields for each request, in the provider's spelling."),
    fallback: key(filled.optional(), {
      about: 'The model that answers when this one cannot.',
      form: { label: 'Fallback', type: 'model', later: true },
    }),
    prices: key(prices.optional(), {
      about: 'For a million tokens.',
      shape: shapeOf(
        'ModelPrices',
        'For a million tokens. Without a price of their own, cached and written tokens cost `input`.',
        prices,
      ),
    }),
  },
  check(file, inspector, { name }) {
    if (file.provider === 'openai_compatible' && !file.base_url) {
      inspector.error(['provider'], 'is openai_compatible, which needs base_url. Add it.');
    }
    checkExtraBody(file.extra_body ?? {}, inspector);
    if (file.fallback === name) {
      inspector.error(['fallback'], 'names this model itself. Name another, or remove the key.');
    }
  },
  mentions: ({ fallback }) =>
    fallback ? [{ path: ['fallback'], kind: 'model', name: fallback, ifMissing: 'error' }] : [],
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
