import { type Api, eventStream, outputTokens, randomId, speak } from './api.ts';
import { claudeBlocks, type MessagesBody, readClaude, signThinking } from './claude-prompt.ts';
import { claudeOverflow, claudeRules } from './claude-rules.ts';
import { claudeFileRules, claudeRequestSize } from './files.ts';

/** https://platform.claude.com/docs/en/api/errors */
const errorTypes: Record<number, string> = {
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

export const stopReasons = {
  stop: 'end_turn',
  tool_calls: 'tool_use',
  length: 'max_tokens',
  content_filter: 'refusal',
};

/** Anthropic's Messages API, with a model that thinks before every reply, as Sonnet 5.6 may. */
export const messages: Api<MessagesBody> = {
  window: 1_000_000,
  maxOutput: 128_000,
  cache: { minimum: 512, lookBack: 20 },
  read: readClaude,
  blocks: claudeBlocks,
  asked: (body) => body.max_tokens,
  rules: [
    {
      name: 'a request without a version or max_tokens',
      source: '@anthropic-ai/sdk/resources/messages/messages.d.ts',
      broken: ({ headers, asked }) =>
        headers['anthropic-version']
          ? asked === undefined && 'max_tokens: Field required'
          : 'anthropic-version: header is required',
    },
    claudeRequestSize,
    ...claudeFileRules,
    ...claudeRules,
  ],
  overflow: claudeOverflow,
  errorBody: ({ status, message }) => ({
    type: 'error',
    error: {
      type: errorTypes[status] ?? (status < 500 ? 'invalid_request_error' : 'api_error'),
      message,
    },
    request_id: randomId('req_'),
  }),
  callId: () => randomId('toolu_'),

  async stream(response, { body }, answer) {
    const send = eventStream(response);
    let index = -1;
    const close = () => index >= 0 && send({ type: 'content_block_stop', index });
    const open = (content_block: object) => {
      close();
      send({ type: 'content_block_start', index: ++index, content_block });
    };
    const add = (delta: object) => send({ type: 'content_block_delta', index, delta });

    const { input, cacheRead, cacheWrite } = answer.usage;
    const usage = {
      input_tokens: input - cacheRead - cacheWrite,
      cache_read_input_tokens: cacheRead,
      cache_creation_input_tokens: cacheWrite,
      output_tokens: 1,
    };
    const message = { id: randomId('msg_'), type: 'message', role: 'assistant', model: body.model };
    send({ type: 'message_start', message: { ...message, content: [], stop_reason: null, usage } });
    send({ type: 'ping' });

    // By default the API withholds the text of its thinking. The empty block must still come back.
    const { reasoning: thinking = '' } = answer;
    open({ type: 'thinking', thinking: '', signature: '' });
    if (thinking) add({ type: 'thinking_delta', thinking });
    add({ type: 'signature_delta', signature: signThinking(body, thinking) });

    const text = await speak(response, answer, (text, isFirst) => {
      if (isFirst) open({ type: 'text', text: '' });
      add({ type: 'text_delta', text });
    });
    for (const { id, name, arguments: json } of answer.calls) {
      open({ type: 'tool_use', id, name, input: {} });
      add({ type: 'input_json_delta', partial_json: json === '{}' ? '' : json });
    }
    close();
    send({
      type: 'message_delta',
      delta: { stop_reason: stopReasons[answer.finishReason], stop_sequence: null },
      usage: { ...usage, output_tokens: outputTokens(answer, text) },
    });
    send({ type: 'message_stop' });
    response.end();
  },
};
