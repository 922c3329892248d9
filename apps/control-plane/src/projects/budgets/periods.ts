import type { Budget } from '#contracts';

export interface Period {
  from: Date;
  to: Date;
}

/** The UTC day, week from Monday, or calendar month that a time is in. */
export function periodAt(now: Date, period: Budget['period']): Period {
  const [year, month, day] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()];
  const monday = day - ((now.getUTCDay() + 6) % 7);
  const start = {
    day: (next: number) => Date.UTC(year, month, day + next),
    week: (next: number) => Date.UTC(year, month, monday + 7 * next),
    month: (next: number) => Date.UTC(year, month + next),
  }[period];
  return { from: new Date(start(0)), to: new Date(start(1)) };
}
