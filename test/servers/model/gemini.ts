import { readJson } from '#contracts';
import { parsedArguments } from '../../../examples/stand-in-model/chat-completions.ts';
import type { Message } from '../../../examples/stand-in-model/model-request.ts';
import { type Api, eventStream, firstFault, outputTokens, randomId, speak } from './api.ts';
import { geminiFileRule } from './files.ts';
import { signatureRule, thoughtSignature } from './thought-signatures.ts';

interface Part {
  text?: string;
  thought?: boolean;
  thoughtSignature?: string;
  inlineData?: object;
  functionCall?: { id?: string; name: string; args?: unknown };
  functionResponse?: { id?: string; name: string; response: { content?: unknown }; parts?: Part[] };
}

interface Content {
  role?: 'user' | 'model';
  parts: Part[];
}

interface GeminiBody {
  systemInstruction?: Content;
  contents: Content[];
  tools?: { functionDeclarations?: { name: string }[] }[];
  generationConfig?: { maxOutputTokens?: number };
}

const textOf = (parts: Part[]) =>
  parts.map(({ text = '', thought }) => (thought ? '' : text)).join('');
const picturesIn = (parts: Part[] = []) => parts.filter(({ inlineData }) => inlineData).length;
const callsIn = (content?: Content) =>
  content?.parts.flatMap((part) => part.functionCall ?? []) ?? [];
const resultsIn = (content?: Content) =>
  content?.parts.flatMap((part) => part.functionResponse ?? []) ?? [];

function readContent(content: Content): Message[] {
  const { role, parts } = content;
  if (role === 'model') {
    const calls = callsIn(content).map(({ id, name, args }) => ({
      id: id ?? name,
      name,
      arguments: args,
    }));
    const reasoning = parts.flatMap(({ thought, text }) => (thought ? text! : []));
    return [{ role: 'assistant', text: textOf(parts), calls, reasoning }];
  }
  const results = resultsIn(content).map(({ id, name, response, parts }): Message => {
    const text = typeof response.content === 'string' ? response.content : JSON.stringify(response);
    return { role: 'tool', callId: id ?? name, text, pictures: picturesIn(parts) };
  });
  if (results.length === parts.length) return results;
  return [...results, { role: 'user', text: textOf(parts), pictures: picturesIn(parts) }];
}

/** A turn begins with a user message that is more than results. */
const stepsOfTurn = ({ contents }: GeminiBody) =>
  contents
    .slice(contents.findLastIndex((content) => content.role !== 'model' && !resultsIn(content)[0]))
    .flatMap(({ parts }) => parts.find(({ functionCall }) => functionCall) ?? [])
    .map((part) => ({ name: part.functionCall!.name, signature: part.thoughtSignature }));

const statuses: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
};

const finishReasons = {
  stop: 'STOP',
  tool_calls: 'STOP',
  length: 'MAX_TOKENS',
  content_filter: 'SAFETY',
};

/** The Gemini API, with a model of series 3 or later. */
export const gemini: Api<GeminiBody> = {
  window: 1_048_576,
  maxOutput: 65_536,
  cache: { minimum: 4096 },
  read: ({ systemInstruction, tools = [], contents }) => ({
    system: textOf(systemInstruction?.parts ?? []),
    tools: tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
    messages: contents.flatMap(readContent),
  }),
  blocks: ({ systemInstruction, tools, contents }) =>
    [systemInstruction, tools, ...contents].map((value) => ({ value })),
  asked: (body) => body.generationConfig?.maxOutputTokens,
  rules: [
    {
      name: 'a tool name of other characters, or that starts with a digit',
      source: 'https://github.com/kaitranntt/ccs/issues/25',
      secondHand: true,
      broken: ({ tools }) =>
        firstFault(
          tools,
          (name, index) =>
            !/^[a-zA-Z_][\w.:-]{0,63}$/.test(name) &&
            `The GenerateContentRequest proto is invalid:\n  * tools[0].function_declarations[${index}].name: [FIELD_INVALID] Invalid function name. Must start with a letter or an underscore. Must be a-z, A-Z, 0-9, or contain underscores (_), dots (.), colons (:), or dashes (-), with a maximum length of 64.`,
        ),
    },
    {
      name: 'an empty message',
      source: 'https://github.com/egoist/chatwise-releases/issues/250',
      secondHand: true,
      broken: ({ body }) =>
        firstFault(
          body.contents,
          ({ parts }, index) =>
            parts.length === 0 &&
            `* GenerateContentRequest.contents[${index}].parts: contents.parts must not be empty.\n`,
        ),
    },
    {
      name: 'a call that follows no user message or result',
      source: 'https://github.com/continuedev/continue/issues/11164',
      secondHand: true,
      broken: ({ body: { contents } }) =>
        contents.some((content, at) => callsIn(content)[0] && contents[at - 1]?.role !== 'user') &&
        'Please ensure that function call turn comes immediately after a user turn or after a function response turn.',
    },
    {
      name: 'calls and results that differ in number',
      source: 'https://github.com/google-gemini/gemini-cli/issues/3814',
      secondHand: true,
      broken: ({ body: { contents } }) =>
        [...contents, undefined].some(
          (content, at) => resultsIn(content).length !== callsIn(contents[at - 1]).length,
        ) &&
        'Please ensure that the number of function response parts is equal to the number of function call parts of the function call turn.',
    },
    geminiFileRule,
    signatureRule(stepsOfTurn),
  ],
  overflow: {
    name: 'a prompt over the window',
    source: 'https://github.com/badlogic/pi-mono/blob/1608da8/packages/ai/src/utils/overflow.ts',
    secondHand: true,
    broken: ({ tokens, window }) =>
      tokens > window &&
      `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`,
  },
  errorBody: ({ status, message }) => ({
    error: { code: status, message, status: statuses[status] ?? 'INTERNAL' },
  }),
  callId: () => randomId('').slice(0, 8),

  async stream(response, { path }, answer) {
    const write = eventStream(response);
    const modelVersion = /([^/]+):/.exec(path)![1];
    const send = (parts: Part[], finishReason?: string, usageMetadata?: object) =>
      write({
        candidates: [{ index: 0, content: { role: 'model', parts }, finishReason }],
        usageMetadata,
        modelVersion,
      });

    if (answer.reasoning) send([{ text: answer.reasoning, thought: true }]);
    const text = await speak(response, answer, (text) => send([{ text }]));
    const last: Part[] = answer.calls.map(({ id, name, arguments: json }) => ({
      functionCall: { id, name, args: parsedArguments(json, readJson) },
    }));
    // The signature is on the first call, or else on an empty part at the end.
    last[0] = { ...(last[0] ?? { text: '' }), thoughtSignature: thoughtSignature() };
    const { input, cacheRead } = answer.usage;
    const output = outputTokens(answer, text);
    send(last, finishReasons[answer.finishReason], {
      promptTokenCount: input,
      cachedContentTokenCount: cacheRead,
      thoughtsTokenCount: answer.reasoningTokens,
      candidatesTokenCount: output - answer.reasoningTokens,
      totalTokenCount: input + output,
    });
    response.end();
  },
};
