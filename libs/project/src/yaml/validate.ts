import type { z } from 'zod';
import { nearestName } from '#policy';
import type { Path } from './yaml-file.ts';

export interface Finding {
  severity: 'error' | 'warning';
  path: Path;
  message: string;
}

const kindsOfValue: Record<string, string> = {
  array: 'a list',
  object: 'keys with values',
  record: 'keys with values',
  string: 'text',
};

/** `security.include[0].names` */
export function formatPath(path: Path): string {
  return path
    .map((key, index) =>
      typeof key === 'number' ? `[${key}]` : `${index ? '.' : ''}${String(key)}`,
    )
    .join('');
}

/** Runs a schema. Its findings never quote a value, since any value may be a secret. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): { data?: z.output<Schema>; findings: Finding[] } {
  const { data, error } = schema.safeParse(value, { error: describe });
  const findings = (error?.issues ?? []).flatMap((issue): Finding[] => {
    if (issue.code !== 'unrecognized_keys') {
      const { path, message } =
        issue.code === 'invalid_key' ? { ...issue.issues[0]!, path: issue.path } : issue;
      return [{ severity: 'error', path, message: `${formatPath(path)} ${message}` }];
    }
    // For this one code, `describe` passes on the known keys in place of a message.
    const known = issue.message.split(' ');
    return issue.keys.slice(0, 20).map((key) => ({
      severity: 'error',
      path: [...issue.path, key],
      message: `Unknown key "${formatPath([...issue.path, key.slice(0, 80)])}". ${keyHint(key, known)}`,
    }));
  });
  return { data, findings };
}

function keyHint(key: string, known: string[]): string {
  const nearest = nearestName(key, known);
  return nearest
    ? `The nearest known key is "${nearest}".`
    : `The keys here are ${known.join(', ')}.`;
}

function describe(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys':
      return Object.keys((issue.inst as z.ZodObject).shape).join(' ');
    case 'invalid_type':
      if (issue.input === undefined) return 'is missing. Add it.';
      return `must be ${kindsOfValue[issue.expected] ?? issue.expected}.`;
    case 'invalid_value':
      return `must be ${issue.values.length > 1 ? 'one of' : 'exactly'} ${issue.values.join(', ')}.`;
    case 'too_small':
      return 'must not be empty.';
    default:
      return undefined;
  }
}
