import { z } from 'zod';
import { isJsonObject, isToolsEntry, type JsonObject } from '#contracts';

export type ValueType =
  'text' | 'flag' | 'count' | 'amount' | 'duration' | 'list' | 'textMap' | 'json' | 'jsonList';

/** The type of what a schema gives, which zod cannot tell once it has a transform. */
export const valueTypes = z.registry<{ type: ValueType }>();

const mustBe = (what: string) => ({
  error: (issue: { input?: unknown }) =>
    issue.input === undefined ? 'is missing. Add it.' : `must be ${what}.`,
});

/** YAML reads `2024` or `true` as no string, but whoever wrote it here meant text. */
export const text = z
  .union([z.string(), z.number(), z.boolean()], mustBe('text'))
  .transform(String)
  .refine((value) => !/[\0\p{Surrogate}]/u.test(value), 'must not hold NUL or half a character.')
  .register(valueTypes, { type: 'text' });

export const filled = text.refine((value) => value.trim() !== '', 'must not be empty.');

export const flag = z
  .union([z.boolean(), z.stringbool()], mustBe('true or false'))
  .register(valueTypes, { type: 'flag' });

export const count = z
  .union([z.number(), z.string()], mustBe('a whole number'))
  .transform(Number)
  .refine((value) => Number.isSafeInteger(value) && value > 0, 'must be a whole number above 0.')
  .register(valueTypes, { type: 'count' });

/** A number from zero up, which a form gives as text. */
export const amount = z
  .union([z.number(), z.string()], mustBe('a number'))
  .transform((written) => (String(written).trim() ? Number(written) : NaN))
  .refine((value) => Number.isFinite(value) && value >= 0, {
    error: 'must be a number, 0 or more.',
    abort: true,
  })
  .register(valueTypes, { type: 'amount' });

/** A list of text, where a single entry needs no brackets. */
export const list = z
  .union([z.array(filled), filled], mustBe('a list of text, such as [a, b]'))
  .transform((value) => [value].flat().map((entry) => entry.trim()))
  .register(valueTypes, { type: 'list' });

export function textMap(
  name: z.ZodString,
  value: z.ZodType<string>,
): z.ZodRecord<z.ZodString, z.ZodType<string>> {
  return z.record(name, value).register(valueTypes, { type: 'textMap' });
}

/** Checked without being copied: `z.record` would drop a key named `__proto__`. */
export const json = z
  .unknown()
  .refine(isJsonObject, { ...mustBe('keys with values'), abort: true })
  .meta({ type: 'object' }) as z.ZodType<JsonObject>;

export const toolPath = filled.refine(
  isToolsEntry,
  'must be a path such as /mcp/linear/search-issues, /lib/myapp/list-shifts or /mcp/linear/*.',
);

const unitMs = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const durationPart = /(\d+(?:\.\d+)?) ?(ms|[smhdw]) ?/gy;
const durationForms = 'a duration such as 60s, 1m30s or 2h, or a number of seconds';

function toMilliseconds(written: string): number {
  if (/^\d+(\.\d+)?$/.test(written)) return Math.round(Number(written) * 1000);
  let total = 0;
  const rest = written.replace(durationPart, (_part, amount: string, unit: keyof typeof unitMs) => {
    total += Number(amount) * unitMs[unit];
    return '';
  });
  return rest === '' ? Math.round(total) : NaN;
}

/** In the largest unit, up to days, that says it exactly. */
export function durationText(ms: number): string {
  const unit = (['d', 'h', 'm', 's'] as const).find((one) => ms % unitMs[one] === 0) ?? 'ms';
  return `${ms / unitMs[unit]}${unit}`;
}

/** Gives milliseconds. */
export function duration(longest: string): z.ZodType<number, string | number> {
  return z
    .union([z.string(), z.number()], mustBe(durationForms))
    .transform((written) => toMilliseconds(String(written).trim()))
    .refine((ms) => ms > 0, { error: `must be ${durationForms}, above zero.`, abort: true })
    .refine(
      (ms) => ms <= toMilliseconds(longest),
      `must be at most ${longest}. A bare number counts seconds.`,
    )
    .register(valueTypes, { type: 'duration' });
}
