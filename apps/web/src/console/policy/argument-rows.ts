import { isJsonObject, type JsonObject, readJson } from '#contracts';

export const operators = {
  is: 'is',
  in: 'is one of',
  $ne: 'is not',
  $gt: 'is over',
  $gte: 'is at least',
  $lt: 'is under',
  $lte: 'is at most',
  $glob: 'matches the pattern',
};

/** One test of one argument. */
export interface ArgumentRow {
  name: string;
  operator: keyof typeof operators;
  value: string;
  /** Keeps a value such as `007` or `true` as text. */
  text: boolean;
}

const literal = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/;
const orders = /^\$[gl]t/;

function operandOf({ operator, value, text }: ArgumentRow): unknown {
  const read = (written: string): unknown =>
    literal.test(written) && operator !== '$glob' && (!text || orders.test(operator))
      ? readJson(written)
      : written;
  return operator === 'in' ? value.split(',').map((item) => read(item.trim())) : read(value.trim());
}

/** A rule's `arguments`. It throws for rows that are unfinished, or that would replace each other. */
export function argumentsOf(rows: ArgumentRow[]): JsonObject | undefined {
  if (rows.length === 0) return undefined;
  if (rows.some(({ name, value }) => !name.trim() || !value.trim())) {
    throw new Error('Give each argument a name and a value.');
  }
  for (const row of rows.filter(({ operator, text }) => orders.test(operator) && !text)) {
    // As text, "1,000" would be compared letter by letter.
    if (typeof operandOf(row) === 'string' && !/^\d{4}-\d\d|\{\{/.test(row.value.trim())) {
      throw new Error(
        `Write the limit of ${row.name} as a plain number, such as 1000, or as a date.`,
      );
    }
  }
  const entries = [...Map.groupBy(rows, ({ name }) => name.trim())].map(([name, tests]) => {
    const plain = tests.find(({ operator }) => !operator.startsWith('$'));
    if ((plain ? 1 : new Set(tests.map(({ operator }) => operator)).size) < tests.length) {
      throw new Error(
        `These tests of ${name} cannot be combined. Use "is one of", or another rule.`,
      );
    }
    const each = tests.map((row) => [row.operator, operandOf(row)]);
    return [name, plain ? operandOf(plain) : Object.fromEntries(each)];
  });
  return Object.fromEntries(entries) as JsonObject;
}

/** Undefined if rows cannot say exactly the same, as for a nested argument. */
export function rowsOf(written: JsonObject): ArgumentRow[] | undefined {
  const row = (name: string, operator: string, operand: unknown): ArgumentRow => {
    const items = [operand].flat();
    return {
      name,
      operator: operator as ArgumentRow['operator'],
      value: items
        .map((item) => (typeof item === 'string' ? item : JSON.stringify(item)))
        .join(', '),
      text: items.every((item) => typeof item === 'string'),
    };
  };
  const rows = Object.entries(written).flatMap(([name, value]) =>
    isJsonObject(value)
      ? Object.entries(value).map(([operator, operand]) => row(name, operator, operand))
      : row(name, Array.isArray(value) ? 'in' : 'is', value),
  );
  if (!rows.every(({ operator }) => Object.hasOwn(operators, operator))) return undefined;
  try {
    return JSON.stringify(argumentsOf(rows) ?? {}) === JSON.stringify(written) ? rows : undefined;
  } catch {
    return undefined;
  }
}
