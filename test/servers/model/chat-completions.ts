import {
  type Accent,
  type ChatBody,
  readConversation,
  streamReply,
} from '../../../examples/stand-in-model/chat-completions.ts';
import { type Answer, type Api, randomId, type Rule, unpaired } from './api.ts';
import { openaiFileRules } from './files.ts';
import { functionRules, openaiError } from './openai-rules.ts';

const functionsOf = ({ tools = [] }: ChatBody) =>
  tools.flatMap((tool) => (tool.type === 'function' ? [tool.function] : []));

const rules: Rule<ChatBody>[] = [
  {
    name: 'an empty list of tools',
    source: 'https://github.com/continuedev/continue/issues/3370',
    secondHand: true,
    broken: ({ body }) =>
      body.tools?.length === 0 && {
        message:
          "Invalid 'tools': empty array. Expected an array with minimum length 1, but got an empty array instead.",
        param: 'tools',
        code: 'empty_array',
      },
  },
  {
    name: 'over 128 tools',
    source: 'https://github.com/vishalmysore/Tools4AI/issues/16',
    secondHand: true,
    broken: ({ tools }) =>
      tools.length > 128 && {
        message: `Invalid 'tools': array too long. Expected an array with maximum length 128, but got an array with length ${tools.length} instead.`,
        param: 'tools',
        code: 'array_above_max_length',
      },
  },
  ...functionRules(functionsOf, '.function'),
  ...openaiFileRules,
  {
    name: 'two tools of one name',
    source: 'https://github.com/danny-avila/LibreChat/issues/13162',
    unconfirmed: 'that any server but a gateway to Claude refuses it',
    secondHand: true,
    broken: ({ tools }) => new Set(tools).size < tools.length && 'Tool names must be unique.',
  },
  {
    name: 'a call without its result, or a result without its call',
    source: 'https://github.com/RamiAwar/dataline/issues/172',
    secondHand: true,
    broken: ({ messages }) => {
      const { calls, resultId } = unpaired(messages);
      if (resultId !== undefined) {
        return "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.";
      }
      return (
        calls.length > 0 &&
        `An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. The following tool_call_ids did not have response messages: ${calls.map(({ id }) => id).join(', ')}`
      );
    },
  },
  {
    name: 'a picture in a result',
    source: 'openai/resources/chat/completions/completions.d.ts',
    broken: ({ messages }) =>
      messages.some((message) => message.role === 'tool' && message.pictures > 0) &&
      "Image URLs are only allowed for messages with role 'user', but this message with role 'tool' contains an image URL.",
  },
  {
    name: "an output limit over the model's",
    source: 'https://github.com/tailcallhq/forgecode/issues/1185',
    secondHand: true,
    broken: ({ asked = 0, maxOutput }) =>
      asked > maxOutput && {
        message: `max_tokens is too large: ${asked}. This model supports at most ${maxOutput} completion tokens, whereas you provided ${asked}.`,
        param: 'max_tokens',
        code: 'invalid_value',
      },
  },
];

interface Speech extends Pick<Accent, 'preamble' | 'content'> {
  opening?(answer: Answer): object[];
  /** Usage comes whether or not the request asks for it. */
  alwaysUsage?: boolean;
}

export function streamAs({ opening, alwaysUsage, ...accent }: Speech): Api<ChatBody>['stream'] {
  return (response, { body }, answer) => {
    const { input, cacheRead } = answer.usage;
    const usage = (written: number) => ({
      prompt_tokens: input,
      completion_tokens: written + answer.reasoningTokens,
      total_tokens: input + written + answer.reasoningTokens,
      prompt_tokens_details: { cached_tokens: cacheRead },
    });
    return streamReply(response, body.model, answer, {
      ...accent,
      opening: opening?.(answer),
      usage: alwaysUsage || body.stream_options?.include_usage ? usage : () => undefined,
    });
  };
}

/** What OpenAI's imitators have in common. `dialects.ts` has the ways of each. */
export const chatCompletions: Api<ChatBody> = {
  window: Infinity,
  maxOutput: Infinity,
  cache: { minimum: 1024 },
  read: readConversation,
  blocks: ({ tools = [], messages }) => [...tools, ...messages].map((value) => ({ value })),
  asked: (body) => body.max_completion_tokens ?? body.max_tokens,
  rules,
  overflow: {
    name: 'a prompt over the window',
    source:
      'https://github.com/pkdone/paul-genai-test-tools-ts/blob/HEAD/src/llm/providers/openai/openai-error-patterns.ts',
    secondHand: true,
    broken: ({ tokens, window }) =>
      tokens > window && {
        message: `This model's maximum context length is ${window} tokens. However, your messages resulted in ${tokens} tokens. Please reduce the length of the messages.`,
        param: 'messages',
        code: 'context_length_exceeded',
      },
  },
  errorBody: openaiError,
  callId: () => randomId('call_'),
  stream: streamAs({
    opening: ({ reasoning }) => (reasoning ? [{ reasoning_content: reasoning }] : []),
  }),
};
