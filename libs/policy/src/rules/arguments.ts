import type { ArgumentCondition, JsonObject } from '#contracts';
import { isArgumentOperator, isJsonObject } from '#contracts';
import { resolveText } from '../language/render.ts';
import type { Reading } from '../language/terms.ts';
import { isScalar } from '../language/values.ts';

/** A rule's `arguments` for one user. A template that gives a list stands for its members. */
export function argumentConditions(
  wanted: JsonObject,
  reading: Reading,
  parent: string[] = [],
): ArgumentCondition[] {
  return Object.entries(wanted).flatMap(([name, value]) => {
    const path = [...parent, name];
    if (isJsonObject(value)) return argumentConditions(value, reading, path);
    const values = [value]
      .flat()
      .flatMap((item) => (typeof item === 'string' ? resolveText(item, reading) : item))
      .map((item) => (isScalar(item) ? item : null));
    return isArgumentOperator(name) && parent.length > 0
      ? { path: parent, operator: name, values }
      : { path, values };
  });
}

/** Whether some argument's every value rests on an attribute that the user lacks. */
export function lacksValues(conditions: ArgumentCondition[]): boolean {
  return conditions.some(
    ({ values }) => values.length > 0 && values.every((value) => value === null),
  );
}
