import type { ScalarTag } from 'yaml';
import { type ExactNumber, isExactNumber, plainText, readNumber } from '#contracts';

/** The value of a number that the parser read as `double`. JSON has no `.inf` or `.nan`. */
export function yamlNumber(source: string, double: number): number | ExactNumber | undefined {
  if (/^0[xo][\da-f]+$/i.test(source)) return readNumber(String(BigInt(source)));
  if (/^[+-]?\.?\d[\d.]*(e[+-]?\d+)?$/i.test(source)) {
    const read = readNumber(source);
    if (isExactNumber(read)) return read;
  }
  return Number.isFinite(double) ? double : undefined;
}

/** Writes an exact number as its digits. It reads nothing: the core schema's tags do that. */
export const exactNumberTag: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: isExactNumber,
  test: /(?!)/,
  resolve: Number,
  stringify: ({ value }) => plainText(value),
};
