import type { ModelPrices } from '#contracts';
import type { Usage } from '../models/model-request.ts';

/** Nothing without prices, or where the provider has counted no tokens. */
export function costOf(prices: ModelPrices | undefined, usage: Usage): number | undefined {
  const { inputTokens, cachedInputTokens = 0, cacheWriteTokens = 0, outputTokens = 0 } = usage;
  if (!prices || inputTokens === undefined) return undefined;
  const { input, cachedInput = input, cacheWrite = input, output } = prices;
  const perMillion =
    Math.max(inputTokens - cachedInputTokens - cacheWriteTokens, 0) * input +
    cachedInputTokens * cachedInput +
    cacheWriteTokens * cacheWrite +
    outputTokens * output;
  // An absurd price must not make a number that JSON cannot carry.
  return Math.min(perMillion / 1_000_000, Number.MAX_SAFE_INTEGER);
}
