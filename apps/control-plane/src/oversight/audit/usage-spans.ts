export const hourMs = 3_600_000;
export const dayHours = 24;

/** Longest first. A breakdown reads one row per key and span, so few spans must cover any range. */
export const keyedSpanHours = [16 * dayHours, 4 * dayHours, dayHours];
export const totalSpanHours = [dayHours, 1];

export interface Span {
  hours: number;
  /** In hours since the epoch. */
  start: number;
}

/** The fewest stored spans that cover these hours, which must begin and end at midnight UTC. */
export function spansCovering(from: number, to: number): Span[] {
  const spans: Span[] = [];
  for (let start = from; start < to; start += spans.at(-1)!.hours) {
    const hours = keyedSpanHours.find((length) => start % length === 0 && start + length <= to)!;
    spans.push({ hours, start });
  }
  return spans;
}
