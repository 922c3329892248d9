import type { ResponseCreateParams } from 'openai/resources/responses/responses';
import { parsedArguments } from '../../../examples/stand-in-model/chat-completions.ts';
import type { Message } from '../../../examples/stand-in-model/model-request.ts';
import {
  type Api,
  eventStream,
  firstFault,
  outputTokens,
  randomId,
  speak,
  unpaired,
} from './api.ts';
import { openaiFileRules } from './files.ts';
import { functionRules, openaiError } from './openai-rules.ts';

type Content = string | { type: string; text?: string }[];

interface Item {
  type?: string;
  id?: string;
  role?: string;
  content?: Content;
  call_id?: string;
  name?: string;
  arguments?: string;
  output?: Content;
  summary?: { text: string }[];
  encrypted_content?: string | null;
}

type ResponsesBody = Omit<ResponseCreateParams, 'input'> & { input: string | Item[] };

const itemsOf = ({ input }: ResponsesBody): Item[] =>
  typeof input === 'string' ? [{ role: 'user', content: input }] : input;
const functionsOf = ({ tools = [] }: ResponsesBody) =>
  tools.filter((tool) => tool.type === 'function');
const isSystem = ({ role }: Item) => role === 'system' || role === 'developer';

function readContent(content: Content = []) {
  const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
  return {
    text: parts.map(({ text = '' }) => text).join(''),
    pictures: parts.filter(({ type }) => type === 'input_image').length,
  };
}

/** The items of one reply, which follow each other, make one message. */
function readMessages(items: Item[]): Message[] {
  const messages: Message[] = [];
  for (const item of items) {
    if (item.role === 'user') {
      messages.push({ role: 'user', ...readContent(item.content) });
    } else if (item.type === 'function_call_output') {
      messages.push({ role: 'tool', callId: item.call_id!, ...readContent(item.output) });
    } else if (!isSystem(item)) {
      let reply = messages.at(-1);
      if (reply?.role !== 'assistant') {
        messages.push((reply = { role: 'assistant', text: '', calls: [], reasoning: [] }));
      }
      if (item.type === 'reasoning') {
        reply.reasoning.push((item.summary ?? []).map(({ text }) => text).join(''));
      } else if (item.type === 'function_call') {
        reply.calls.push({
          id: item.call_id!,
          name: item.name!,
          arguments: parsedArguments(item.arguments!),
        });
      } else {
        reply.text += readContent(item.content).text;
      }
    }
  }
  return messages;
}

/** OpenAI's Responses API, with a model that reasons before every reply. It stores nothing. */
export const responses: Api<ResponsesBody> = {
  window: 1_000_000,
  maxOutput: 128_000,
  cache: { minimum: 1024 },
  read: (body) => ({
    system: [
      body.instructions ?? [],
      itemsOf(body)
        .filter(isSystem)
        .map(({ content }) => readContent(content).text),
    ]
      .flat()
      .join('\n'),
    tools: functionsOf(body).map(({ name }) => name),
    messages: readMessages(itemsOf(body)),
  }),
  blocks: (body) =>
    [...(body.tools ?? []), body.instructions, ...itemsOf(body)].map((value) => ({ value })),
  asked: (body) => body.max_output_tokens,
  rules: [
    ...functionRules(functionsOf, ''),
    ...openaiFileRules,
    {
      name: 'reasoning that comes back as an id alone',
      source: 'https://github.com/openclaw/openclaw/issues/21782',
      secondHand: true,
      broken: ({ body }) =>
        firstFault(
          itemsOf(body),
          ({ type, id, encrypted_content }) =>
            (type === 'item_reference' || (type === 'reasoning' && !encrypted_content)) && {
              message: `Item with id '${id}' not found. Items are not persisted when \`store\` is set to false. Try again with \`store\` set to true, or remove this item from your input.`,
              param: 'input',
            },
        ),
    },
    {
      name: 'reasoning that nothing follows',
      source: 'https://github.com/langchain-ai/langchainjs/issues/9938',
      secondHand: true,
      broken: ({ body }) =>
        firstFault(itemsOf(body), ({ type, id }, index) => {
          const next = itemsOf(body)[index + 1];
          return (
            type === 'reasoning' &&
            (!next || next.role === 'user') &&
            `Item '${id}' of type 'reasoning' was provided without its required following item.`
          );
        }),
    },
    {
      // An item passes without its reasoning once it has lost its id too.
      name: 'an item that keeps its id, but not the reasoning that came with it',
      source: 'https://github.com/TanStack/ai/issues/1212',
      secondHand: true,
      broken: ({ body }) => {
        let reasoned = false;
        return firstFault(itemsOf(body), ({ type = 'message', role, id }) => {
          if (type === 'reasoning') reasoned = true;
          if (role === 'user' || type === 'function_call_output') reasoned = false;
          return (
            !reasoned &&
            /^(fc|msg)_/.test(id ?? '') &&
            `Item '${id}' of type '${type}' was provided without its required 'reasoning' item.`
          );
        });
      },
    },
    {
      name: 'a call without its result, or a result without its call',
      source: 'https://github.com/router-for-me/CLIProxyAPI/issues/2368',
      secondHand: true,
      broken: ({ messages }) => {
        const {
          calls: [call],
          resultId,
        } = unpaired(messages);
        if (call) return `No tool output found for function call ${call.id}.`;
        return resultId && `No tool call found for function call output with call_id ${resultId}.`;
      },
    },
  ],
  overflow: {
    name: 'a prompt over the window',
    source: 'https://github.com/badlogic/pi-mono/blob/1608da8/packages/ai/src/utils/overflow.ts',
    secondHand: true,
    broken: ({ tokens, window }) =>
      tokens > window && {
        message:
          'Your input exceeds the context window of this model. Please adjust your input and try again.',
        param: 'input',
        code: 'context_length_exceeded',
      },
  },
  errorBody: openaiError,
  callId: () => randomId('call_'),

  async stream(response, { body, path }, answer) {
    const write = eventStream(response);
    let sequence_number = 0;
    const send = (type: string, event: object) =>
      write({ type: `response.${type}`, sequence_number: sequence_number++, ...event });
    const output: object[] = [];
    const open = (item: { id: string; [field: string]: unknown }) => {
      const at = { item_id: item.id, output_index: output.length };
      send('output_item.added', { output_index: at.output_index, item });
      return {
        send: (type: string, event: object) => send(type, { ...at, ...event }),
        close: (fields: object) => {
          output.push({ ...item, ...fields });
          send('output_item.done', { output_index: at.output_index, item: output.at(-1) });
        },
      };
    };
    const created_at = Math.floor(Date.now() / 1000);
    const head = { id: randomId('resp_'), object: 'response', created_at, model: body.model };
    send('created', { response: { ...head, status: 'in_progress', output: [] } });

    const thought = open({ type: 'reasoning', id: randomId('rs_'), summary: [] });
    const summary = answer.reasoning ? [{ type: 'summary_text', text: answer.reasoning }] : [];
    for (const part of summary) {
      thought.send('reasoning_summary_part.added', {
        summary_index: 0,
        part: { ...part, text: '' },
      });
      thought.send('reasoning_summary_text.delta', { summary_index: 0, delta: part.text });
      thought.send('reasoning_summary_part.done', { summary_index: 0, part });
    }
    // OpenAI gives it unasked (openai/resources/responses/responses.d.ts). Azure is reported to give
    // it only when asked: https://github.com/twentyhq/twenty/pull/23182
    const encrypts =
      !path.includes('/openai/') || body.include?.includes('reasoning.encrypted_content');
    thought.close({ summary, encrypted_content: encrypts ? randomId('gAAAA') : null });

    const part = { type: 'output_text', text: '', annotations: [] };
    let message: ReturnType<typeof open> | undefined;
    const text = await speak(response, answer, (delta, isFirst) => {
      message ??= open({ type: 'message', id: randomId('msg_'), role: 'assistant', content: [] });
      if (isFirst) message.send('content_part.added', { content_index: 0, part });
      message.send('output_text.delta', { content_index: 0, delta });
    });
    message?.close({ status: 'completed', content: [{ ...part, text }] });
    for (const { id: call_id, name, arguments: json } of answer.calls) {
      const call = open({
        type: 'function_call',
        id: randomId('fc_'),
        call_id,
        name,
        arguments: '',
      });
      call.send('function_call_arguments.delta', { delta: json });
      call.close({ status: 'completed', arguments: json });
    }

    const { input, cacheRead, cacheWrite } = answer.usage;
    const output_tokens = outputTokens(answer, text);
    const usage = {
      input_tokens: input,
      input_tokens_details: { cached_tokens: cacheRead, cache_write_tokens: cacheWrite },
      output_tokens,
      output_tokens_details: { reasoning_tokens: answer.reasoningTokens },
      total_tokens: input + output_tokens,
    };
    const cuts: Record<string, string> = {
      length: 'max_output_tokens',
      content_filter: 'content_filter',
    };
    const reason = cuts[answer.finishReason];
    const status = reason ? 'incomplete' : 'completed';
    const incomplete_details = reason ? { reason } : null;
    send(status, { response: { ...head, status, incomplete_details, output, usage } });
    response.end();
  },
};
