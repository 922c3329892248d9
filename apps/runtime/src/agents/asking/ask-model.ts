import { setTimeout as sleep } from 'node:timers/promises';
import { cleanText } from '#mcp';
import { ModelFailure } from '../models/model-failure.ts';
import type {
  ModelAnswer,
  ModelEndpoint,
  ModelRequest,
  OfferedTool,
  Usage,
} from '../models/model-request.ts';
import { adapters } from '../providers/adapters.ts';
import { settleCalls } from './settle-calls.ts';

/** A reasoning model may think for minutes before it sends anything. */
export const silenceMs = 180_000;
const firstBackoffMs = 400;
/** A model that has a fallback is not waited for as long. */
const patience = {
  alone: { attempts: 4, longestWaitMs: 20_000 },
  withFallback: { attempts: 2, longestWaitMs: 2000 },
};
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

function toolsFor({ tools, messages }: ModelRequest): readonly OfferedTool[] {
  if (tools.length > 0) return tools;
  const hasCalls = messages.some(
    (message) => message.role !== 'user' && message.replies.length > 0,
  );
  return hasCalls ? [placeholder] : tools;
}

/** A value that the audit store would refuse must not block the run's write. */
function storable({ providerModel, ...counts }: Usage): Usage {
  const fitting = Object.entries(counts).filter(
    ([, count]) => Number.isInteger(count) && count >= 0 && count < 2 ** 31,
  );
  return { ...Object.fromEntries(fitting), providerModel: cleanText(providerModel, 200) };
}

/** One request. A passing failure is retried, but only while the caller has been given no output. */
export async function askModel(
  endpoint: ModelEndpoint,
  request: ModelRequest,
): Promise<ModelAnswer> {
  const { provider, fallback } = endpoint.model;
  const { attempts, longestWaitMs } = fallback ? patience.withFallback : patience.alone;
  const tools = toolsFor(request);
  let written = 0;
  const onDelta: ModelRequest['onDelta'] = (type, delta) => {
    written += delta.length;
    if (written > longestAnswer) {
      const what = `wrote over ${longestAnswer} characters. An admin can set its max_output_tokens.`;
      throw new ModelFailure(endpoint, 'config_error', what);
    }
    request.onDelta(type, delta);
  };

  for (let attempt = 1; ; attempt++) {
    try {
      const answer = await adapters[provider](endpoint, { ...request, tools, onDelta });
      if (answer.parts.length > mostParts) {
        const what = `made over ${mostParts} calls at once. Try again.`;
        throw new ModelFailure(endpoint, 'too_large', what);
      }
      const parts = settleCalls(answer, request.messages);
      return { parts, cut: answer.cut, usage: storable(answer.usage) };
    } catch (error) {
      request.signal.throwIfAborted();
      if (!(error instanceof ModelFailure) || !error.passing) throw error;
      if (written > 0 || attempt === attempts) throw error;
      const { retryAfterSeconds } = error.details;
      const backoffMs = firstBackoffMs * 2 ** (attempt - 1) * (0.75 + Math.random() / 2);
      const waitMs = retryAfterSeconds === undefined ? backoffMs : retryAfterSeconds * 1000;
      if (waitMs > longestWaitMs) throw error;
      await sleep(waitMs, undefined, { signal: request.signal });
    }
  }
}
