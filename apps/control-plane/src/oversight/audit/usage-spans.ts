import { z } from 'zod';
import { GangwayError } from '#contracts';
import { parse } from '#server';
import { pointInTime } from './audit-filter.ts';

export const hourMs = 3_600_000;
export const dayHours = 24;

/** Longest first. A breakdown reads one row per key and span, so few spans must cover any range. */
export const keyedSpanHours = [16 * dayHours, 4 * dayHours, dayHours];
export const totalSpanHours = [dayHours, 1];
/** Marks a key's sum of one day that is in none of its spans yet. So a record updates one row, not three. */
export const unspreadHours = 0;

export interface Span {
  hours: number;
  /** In hours since the epoch. */
  start: number;
}

/** The fewest stored spans that cover these hours, which must begin and end at midnight UTC. */
export function spansCovering(from: number, to: number, lengths = keyedSpanHours): Span[] {
  const spans: Span[] = [];
  for (let start = from; start < to; start += spans.at(-1)!.hours) {
    const hours = lengths.find((length) => start % length === 0 && start + length <= to)!;
    spans.push({ hours, start });
  }
  return spans;
}

const defaultDays = 30;
const maxSteps = 4000;

export const timeRange = z.object({ from: pointInTime.nullish(), to: pointInTime.nullish() });
export type TimeRange = z.output<typeof timeRange>;
export const rankCursor = z.object({ after: z.coerce.number().int().min(0) });

/** The range in hours since 1970, widened to whole steps. */
export function hoursOf(range: TimeRange, step: number): { from: number; to: number } {
  const { from, to } = parse(timeRange, range);
  const stepMs = step * hourMs;
  const end = Math.ceil((to?.getTime() ?? Date.now() + 1) / stepMs) * step;
  const start = from ? Math.floor(from.getTime() / stepMs) * step : end - defaultDays * dayHours;
  if (start >= end || end - start > maxSteps * step) {
    const unit = step === 1 ? 'hours' : 'days';
    throw new GangwayError(
      'invalid_request',
      `\`from\` must be before \`to\`, by at most ${maxSteps} ${unit}.`,
    );
  }
  return { from: start, to: end };
}
