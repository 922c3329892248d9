import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelProvider } from '#contracts';
import { anthropic } from './anthropic.ts';
import { fitHistory, historyBudget, historyTokens, withoutImages } from './fit-history.ts';
import { ModelFailure } from './model-failure.ts';
import type {
  ModelAnswer,
  ModelEndpoint,
  ModelRequest,
  OfferedTool,
  Provider,
} from './model-request.ts';
import { openaiCompatible } from './openai-compatible.ts';
import { settleCalls } from './settle-calls.ts';

const attempts = 4;
const firstBackoffMs = 400;
const longestWaitMs = 20_000;
/** Far past what any model writes. They stop a runaway server from filling memory or the journal. */
const longestAnswer = 1_000_000;
const mostParts = 500;

/** Bedrock refuses a history that holds calls when no tool is offered. */
const placeholder: OfferedTool = {
  alias: 'no_tools',
  definition: {
    name: 'no_tools',
    description: 'No tool is available now. Never call this.',
    inputSchema: { type: 'object', properties: {} },
  },
};

async function providerFor(name: ModelProvider): Promise<Provider> {
  if (name === 'openai_compatible') return openaiCompatible;
  if (name === 'anthropic') return anthropic;
  return (await import('./ai-sdk.ts')).aiSdk;
}

function toolsFor({ tools, messages }: ModelRequest): readonly OfferedTool[] {
  if (tools.length > 0) return tools;
  const hasCalls = messages.some(
    (message) => message.role !== 'user' && message.replies.length > 0,
  );
  return hasCalls ? [placeholder] : tools;
}

/** A count that the audit store would refuse must not block the run's write. */
function tokenCount(count: unknown): number | undefined {
  return Number.isInteger(count) && Math.abs(count as number) < 2 ** 31
    ? (count as number)
    : undefined;
}

/** One model step. A failure is retried only while the caller has been given no output. */
export async function askModel(
  endpoint: ModelEndpoint,
  request: ModelRequest,
): Promise<ModelAnswer> {
  const send = await providerFor(endpoint.model.provider);
  const tools = toolsFor(request);
  let messages = fitHistory(request.messages, historyBudget(endpoint.model, request));
  let written = 0;
  const onDelta: ModelRequest['onDelta'] = (type, delta) => {
    written += delta.length;
    if (written > longestAnswer) {
      const what = `wrote over ${longestAnswer} characters. An admin can set its max_output_tokens.`;
      throw new ModelFailure(endpoint, 'too_large', what);
    }
    request.onDelta(type, delta);
  };

  for (let attempt = 1; ; attempt++) {
    try {
      const answer = await send(endpoint, { ...request, tools, messages, onDelta });
      if (answer.parts.length > mostParts) {
        throw new ModelFailure(
          endpoint,
          'too_large',
          `made over ${mostParts} calls at once. Try again.`,
        );
      }
      return {
        parts: settleCalls(answer, request.messages),
        cut: answer.cut,
        inputTokens: tokenCount(answer.inputTokens),
        outputTokens: tokenCount(answer.outputTokens),
      };
    } catch (error) {
      request.signal.throwIfAborted();
      if (!(error instanceof ModelFailure) || !error.remedy) throw error;
      if (written > 0 || attempt === attempts) throw error;
      if (error.remedy !== 'wait') {
        const before = historyTokens(messages);
        messages =
          error.remedy === 'shorten' ? fitHistory(messages, before / 2) : withoutImages(messages);
        if (historyTokens(messages) >= before) throw error;
        continue;
      }
      const { retryAfterSeconds } = error.details;
      const backoffMs = firstBackoffMs * 2 ** (attempt - 1) * (0.75 + Math.random() / 2);
      const waitMs = retryAfterSeconds === undefined ? backoffMs : retryAfterSeconds * 1000;
      if (waitMs > longestWaitMs) throw error;
      await sleep(waitMs, undefined, { signal: request.signal });
    }
  }
}
