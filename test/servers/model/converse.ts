import type { ContentBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { encodeEventStreamMessage } from '@copilotkit/aimock';
import { type Api, firstFault, outputTokens, randomId, type Rule, speak } from './api.ts';
import { claudeBlocks, type MessagesBody, readClaude, signThinking } from './claude-prompt.ts';
import { claudeOverflow, claudeRules } from './claude-rules.ts';
import { claudeFileRules, converseFileRules } from './files.ts';
import { stopReasons } from './messages.ts';

interface Part {
  text?: string;
  json?: unknown;
  image?: { source: { bytes: string } };
  document?: { source: { bytes: string } };
  toolUse?: { toolUseId: string; name: string; input: unknown };
  toolResult?: { toolUseId: string; content: Part[] };
  reasoningContent?: { reasoningText?: { text: string; signature: string } };
  toolSpec?: { name: string; description?: string; inputSchema: { json: object } };
  cachePoint?: object;
}

interface ConverseBody {
  system?: Part[];
  messages: { role: 'user' | 'assistant'; content: Part[] }[];
  toolConfig?: { tools: Part[]; toolChoice?: object };
  inferenceConfig?: { maxTokens?: number; temperature?: number };
  additionalModelRequestFields?: object;
}

function claudeBlock(part: Part): object {
  const { text, image, document, toolUse, toolResult, reasoningContent, toolSpec } = part;
  if (image) return { type: 'image', source: { data: image.source.bytes } };
  if (document) return { type: 'document', source: { data: document.source.bytes } };
  if (toolUse)
    return { type: 'tool_use', id: toolUse.toolUseId, name: toolUse.name, input: toolUse.input };
  if (toolResult) {
    const content = claudeContent(toolResult.content);
    return { type: 'tool_result', tool_use_id: toolResult.toolUseId, content };
  }
  if (reasoningContent) {
    const { text: thinking, signature } = reasoningContent.reasoningText ?? {};
    return { type: 'thinking', thinking, signature };
  }
  if (toolSpec) {
    const { inputSchema, ...tool } = toolSpec;
    return { ...tool, input_schema: inputSchema.json };
  }
  return { type: 'text', text: text ?? JSON.stringify(part) };
}

/** A cache point is a block of its own here, and a mark on the block before it there. */
const claudeContent = (parts: Part[] = []) =>
  parts.flatMap((part, index) =>
    part.cachePoint ? [] : { ...claudeBlock(part), cache_control: parts[index + 1]?.cachePoint },
  ) as ContentBlockParam[];

/** Bedrock hands the request on to Claude in the Messages format. */
const asMessages = (body: ConverseBody) =>
  ({
    ...body.additionalModelRequestFields,
    model: 'this model',
    temperature: body.inferenceConfig?.temperature,
    system: claudeContent(body.system),
    tools: claudeContent(body.toolConfig?.tools),
    messages: body.messages.map(({ role, content }) => ({ role, content: claudeContent(content) })),
  }) as unknown as MessagesBody;

const handedOn = (rule: Rule<MessagesBody>): Rule<ConverseBody> => ({
  ...rule,
  broken: (request) => {
    const fault = rule.broken({ ...request, body: asMessages(request.body) });
    return fault && `The model returned the following errors: ${fault}`;
  },
});

/** Bedrock's Converse API, in front of Claude. */
export const converse: Api<ConverseBody> = {
  window: 1_000_000,
  maxOutput: 128_000,
  // A report: https://github.com/langchain-ai/openwiki/pull/743
  defaultOutput: 4096,
  cache: { minimum: 512, lookBack: 20 },
  read: (body) => readClaude(asMessages(body)),
  blocks: (body) => claudeBlocks(asMessages(body)),
  asked: (body) => body.inferenceConfig?.maxTokens,
  rules: [
    {
      name: 'calls in the history, with no tools',
      source: 'https://github.com/langgenius/dify/issues/17545',
      secondHand: true,
      broken: ({ body, messages }) =>
        !body.toolConfig &&
        messages.some(({ role }) => role === 'tool') &&
        'The toolConfig field must be defined when using toolUse and toolResult content blocks.',
    },
    {
      name: 'a tool name of over 64 characters',
      source: 'https://github.com/awslabs/mcp/issues/3181',
      secondHand: true,
      broken: ({ tools }) =>
        firstFault(
          tools,
          (name, index) =>
            name.length > 64 &&
            `1 validation error detected: Value at 'toolConfig.tools.${index + 1}.member.toolSpec.name' failed to satisfy constraint: Member must have length less than or equal to 64`,
        ),
    },
    {
      name: "maxTokens over the model's limit",
      source: 'https://github.com/BerriAI/litellm/issues/5656',
      secondHand: true,
      broken: ({ asked = 0, maxOutput }) =>
        asked > maxOutput &&
        `The maximum tokens you requested exceeds the model limit of ${maxOutput}. Try again with a maximum tokens value that is lower than ${maxOutput}.`,
    },
    ...converseFileRules,
    ...claudeFileRules,
    ...claudeRules.map(handedOn),
  ],
  overflow: handedOn(claudeOverflow),
  errorBody: ({ message }) => ({ message }),
  callId: () => randomId('tooluse_'),

  async stream(response, { body }, answer) {
    response.writeHead(200, { 'content-type': 'application/vnd.amazon.eventstream' });
    const send = (type: string, event: object) =>
      response.write(encodeEventStreamMessage(type, event));
    let contentBlockIndex = 0;
    const add = (delta: object) => send('contentBlockDelta', { contentBlockIndex, delta });
    const close = () => send('contentBlockStop', { contentBlockIndex: contentBlockIndex++ });

    send('messageStart', { role: 'assistant' });
    const { reasoning = '' } = answer;
    if (reasoning) add({ reasoningContent: { text: reasoning } });
    add({ reasoningContent: { signature: signThinking(asMessages(body), reasoning) } });
    close();
    const text = await speak(response, answer, (text) => add({ text }));
    if (text) close();
    for (const { id: toolUseId, name, arguments: input } of answer.calls) {
      send('contentBlockStart', { contentBlockIndex, start: { toolUse: { toolUseId, name } } });
      add({ toolUse: { input } });
      close();
    }
    const reasons = { ...stopReasons, content_filter: 'content_filtered' };
    send('messageStop', { stopReason: reasons[answer.finishReason] });
    const { input, cacheRead, cacheWrite } = answer.usage;
    const output = outputTokens(answer, text);
    const usage = {
      inputTokens: input - cacheRead - cacheWrite,
      cacheReadInputTokens: cacheRead,
      cacheWriteInputTokens: cacheWrite,
      outputTokens: output,
      totalTokens: input + output,
    };
    send('metadata', { usage, metrics: { latencyMs: 1 } });
    response.end();
  },
};
