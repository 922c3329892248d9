import type { ChatBody } from '../../../examples/stand-in-model/chat-completions.ts';
import { type Api, firstFault, randomId, type Rule } from './api.ts';
import { countTokens } from './cache.ts';
import { chatCompletions as common, streamAs } from './chat-completions.ts';
import { noPdfRule } from './files.ts';
import { signatureRule, thoughtSignature } from './thought-signatures.ts';

type Dialect = Api<ChatBody>;

const thought = 'Let me think.';

const openai: Dialect = {
  ...common,
  maxOutput: 128_000,
  rules: [
    {
      name: 'max_tokens',
      source: 'https://github.com/ITSpecialist111/ai_automation_suggester/issues/38',
      secondHand: true,
      broken: ({ body }) =>
        body.max_tokens != null && {
          message:
            "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
          param: 'max_tokens',
          code: 'unsupported_parameter',
        },
    },
    {
      name: 'tools, unless reasoning_effort is none',
      source: 'https://github.com/openai/openai-openapi/issues/541',
      secondHand: true,
      broken: ({ body, tools }) =>
        tools.length > 0 &&
        body.reasoning_effort !== 'none' && {
          message: `Function tools with reasoning_effort are not supported for ${body.model} in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.`,
          param: 'reasoning_effort',
        },
    },
    ...common.rules,
  ],
  stream: streamAs({}),
};

/** Its stream opens with a chunk that has no choices. */
const azure: Dialect = {
  ...openai,
  stream: streamAs({
    preamble: {
      id: '',
      model: '',
      choices: [],
      prompt_filter_results: [{ prompt_index: 0, content_filter_results: {} }],
    },
  }),
};

/** These count the room that the request keeps for the answer. */
const overflowWithAnswer = (
  source: string,
  wording: (window: number, tokens: number, asked: number) => string,
): Rule<ChatBody> => ({
  name: 'a prompt and output limit over the window',
  source,
  secondHand: true,
  broken: ({ window, tokens, asked = 0 }) =>
    tokens + asked > window && wording(window, tokens, asked),
});

const deepseek: Dialect = {
  ...common,
  rules: [
    noPdfRule(
      'https://github.com/danny-avila/LibreChat/issues/16235',
      '.messages[1]: file must have a file_id or file_data',
    ),
    {
      // In place of reasoning that was dropped, one space passes. V4 Pro refuses an empty string,
      // though other reports have it pass where the model itself sent one.
      name: 'tools, with an earlier answer that lacks its reasoning_content',
      source: 'https://github.com/NousResearch/hermes-agent/pull/18263',
      secondHand: true,
      broken: ({ body, tools }) =>
        tools.length > 0 &&
        body.messages.some(
          ({ role, reasoning_content }) => role === 'assistant' && !reasoning_content,
        ) &&
        'The `reasoning_content` in the thinking mode must be passed back to the API.',
    },
    ...common.rules,
  ],
  overflow: overflowWithAnswer(
    'https://github.com/FoundationAgents/OpenManus/issues/79',
    (window, tokens, asked) =>
      `This model's maximum context length is ${window} tokens. However, you requested ${tokens + asked} tokens (${tokens} in the messages, ${asked} in the completion). Please reduce the length of the messages or completion.`,
  ),
  errorBody: (failure) => common.errorBody({ code: 'invalid_request_error', ...failure }),
  stream: streamAs({
    opening: ({ reasoning }) => [{ content: null, reasoning_content: reasoning || thought }],
  }),
};

const geminiSignatures = signatureRule<ChatBody>(({ messages }) =>
  messages.slice(messages.findLastIndex(({ role }) => role === 'user')).flatMap((message) => {
    const call = message.role === 'assistant' ? message.tool_calls?.[0] : undefined;
    if (call?.type !== 'function') return [];
    const detail = message.reasoning_details?.find(
      ({ type, id }) => type === 'reasoning.encrypted' && id === call.id,
    );
    return { name: call.function.name, signature: detail?.data };
  }),
);

/** OpenRouter in front of Gemini. */
const openrouter: Dialect = {
  ...common,
  rules: [
    {
      // In place of dropped details, one entry passes: `{ type: 'reasoning.encrypted', id: the first
      // call's, data: 'skip_thought_signature_validator', format: 'google-gemini-v1', index: 0 }`.
      // https://github.com/RooCodeInc/Roo-Code/pull/10640
      name: 'a call of this turn without its reasoning_details',
      source: 'https://github.com/massgen/MassGen/issues/624',
      secondHand: true,
      broken: (request) => {
        const message = geminiSignatures.broken(request);
        if (!message) return;
        const upstream = { error: { code: 400, message, status: 'INVALID_ARGUMENT' } };
        const raw = `Gemini models require OpenRouter reasoning details to be preserved in each request. Please refer to our docs: https://openrouter.ai/docs/guides/best-practices/reasoning-tokens#preserving-reasoning-blocks. Upstream error: ${JSON.stringify(upstream, null, 2)}\n`;
        const metadata = { raw, provider_name: 'Google AI Studio' };
        const error = { message: 'Provider returned error', code: 400, metadata };
        return { message: raw, body: { error } };
      },
    },
    ...common.rules,
  ],
  overflow: overflowWithAnswer(
    'https://github.com/badlogic/pi-mono/blob/1608da8/packages/ai/src/utils/overflow.ts',
    (window, tokens, asked) =>
      `This endpoint's maximum context length is ${window} tokens. However, you requested about ${tokens + asked} tokens (${tokens} of text input, ${asked} in the output). Please reduce the length of either one, or use the "middle-out" transform to compress your prompt automatically.`,
  ),
  errorBody: ({ status, message }) => ({ error: { message, code: status } }),
  stream: streamAs({
    alwaysUsage: true,
    opening: ({ reasoning = thought, calls: [call] }) => {
      const shared = { format: 'google-gemini-v1', index: 0 };
      const signed = { type: 'reasoning.encrypted', id: call?.id, data: thoughtSignature() };
      return [
        ...reasoning.split(/(?<= )/).map((text) => ({
          reasoning: text,
          reasoning_details: [{ type: 'reasoning.text', text, ...shared }],
        })),
        ...(call ? [{ reasoning_details: [{ ...signed, ...shared }] }] : []),
      ];
    },
  }),
};

const mistralFields = `model messages temperature top_p max_tokens stream stop random_seed metadata
  response_format tools tool_choice presence_penalty frequency_penalty n prediction
  parallel_tool_calls prompt_mode reasoning_effort safe_prompt`.split(/\s+/);
const mistralMessageFields = ['role', 'content', 'tool_calls', 'tool_call_id', 'name', 'prefix'];

const mistral: Dialect = {
  ...common,
  rules: [
    {
      name: 'a field that it does not know',
      source: 'https://github.com/editor-code-assistant/eca/issues/231',
      secondHand: true,
      broken: ({ body }) => {
        const extras = (object: object, known: string[], at: unknown[]) =>
          Object.entries(object)
            .filter(([key]) => !known.includes(key))
            .map(([key, input]) => ({
              type: 'extra_forbidden',
              loc: ['body', ...at, key],
              msg: 'Extra inputs are not permitted',
              input,
            }));
        const detail = [
          ...extras(body, mistralFields, []),
          ...body.messages.flatMap((message, index) =>
            extras(message, mistralMessageFields, ['messages', index, message.role]),
          ),
        ];
        if (detail.length === 0) return;
        const message = `Extra inputs are not permitted: ${detail.map(({ loc }) => loc.join('.'))}`;
        return { status: 422, message, body: mistralError({ message: { detail } }) };
      },
    },
    {
      name: 'a call id that is not nine letters and digits',
      source: 'https://github.com/anomalyco/opencode/issues/1680',
      secondHand: true,
      broken: ({ messages }) =>
        firstFault(
          messages.flatMap((message) => (message.role === 'assistant' ? message.calls : [])),
          ({ id }) =>
            !/^[a-zA-Z0-9]{9}$/.test(id) &&
            `Tool call id was ${id} but must be a-z, A-Z, 0-9, with a length of 9.`,
        ),
    },
    {
      name: 'a user message straight after a result',
      source: 'https://github.com/datapizza-labs/datapizza-ai/issues/98',
      secondHand: true,
      broken: ({ messages }) => {
        if (!messages.some(({ role }, at) => role === 'user' && messages[at - 1]?.role === 'tool'))
          return;
        const message = "Unexpected role 'user' after role 'tool'";
        const type = 'invalid_request_message_order';
        return { message, body: mistralError({ message, type, code: '3230' }) };
      },
    },
    {
      name: 'an empty answer',
      source: 'https://github.com/solbrowse/extension/issues/16',
      secondHand: true,
      broken: ({ messages }) =>
        messages.some(
          (message) => message.role === 'assistant' && !message.text && !message.calls[0],
        ) && 'Assistant message must have either content or tool_calls, but not none.',
    },
    ...common.rules,
  ],
  overflow: {
    name: 'a prompt over the window',
    source: 'https://github.com/earendil-works/pi/blob/0716f20/packages/ai/src/utils/overflow.ts',
    secondHand: true,
    broken: ({ tokens, window }) =>
      tokens > window &&
      `Prompt contains ${tokens} tokens and 0 draft tokens, too large for model with ${window} maximum context length`,
  },
  errorBody: ({ message, code }) => mistralError({ message, code: code ?? null }),
  callId: () => randomId('').slice(0, 9),
  stream: streamAs({
    alwaysUsage: true,
    opening: ({ reasoning: text }) =>
      text ? [{ content: [{ type: 'thinking', thinking: [{ type: 'text', text }] }] }] : [],
    content: (text) => [{ type: 'text', text }],
  }),
};

function mistralError(fields: object) {
  return { object: 'error', type: 'invalid_request_error', param: null, code: null, ...fields };
}

const textOnly: Dialect = {
  ...common,
  rules: [
    {
      name: 'a picture',
      source: 'https://github.com/browser-use/web-ui/issues/274',
      secondHand: true,
      broken: ({ messages }) =>
        messages.some((message) => message.role !== 'assistant' && message.pictures > 0) &&
        'Invalid content type. image_url is only supported by certain models.',
    },
    ...common.rules,
  ],
};

const ollama: Dialect = {
  ...common,
  window: 4096,
  cache: { minimum: Infinity },
  rules: [
    noPdfRule('https://github.com/Kilo-Org/kilocode/issues/11878', 'invalid message format'),
    ...common.rules,
  ],
  overflow: {
    // It drops the oldest messages, but for the system prompt and the last. If that is not enough,
    // it keeps half a window of tokens. Both are reports: https://github.com/ollama/ollama/issues/18107
    // and https://github.com/ollama/ollama/issues/17427
    truncate: ({ body, window }) => {
      for (;;) {
        const tokens = countTokens(common.blocks(body));
        if (tokens <= window) return { body, tokens };
        const oldest = body.messages.slice(0, -1).findIndex(({ role }) => role !== 'system');
        if (oldest < 0) return { body, tokens: Math.floor(window / 2) + 2 };
        body = { ...body, messages: body.messages.toSpliced(oldest, 1) };
      }
    },
  },
  stream: streamAs({
    // https://github.com/ollama/ollama/blob/main/openai/openai.go
    fingerprint: 'fp_ollama',
    opening: ({ reasoning }) => (reasoning ? [{ reasoning }] : []),
  }),
};

/** Servers of Chat Completions, each with its own ways. */
export const dialects = {
  common,
  openai,
  azure,
  deepseek,
  openrouter,
  mistral,
  'text-only': textOnly,
  ollama,
};
