/** Prices name no currency, so neither does this. A step can cost a small part of a cent. */
export function costText(cost: number): string {
  if (cost === 0) return '–';
  const digits = cost < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 };
  return cost.toLocaleString(undefined, digits);
}

export function cachedShare(usage: { inputTokens: number; cachedInputTokens: number }): string {
  if (usage.inputTokens === 0) return '–';
  const share = usage.cachedInputTokens / usage.inputTokens;
  return share.toLocaleString(undefined, { style: 'percent' });
}
