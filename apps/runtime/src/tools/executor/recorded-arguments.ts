import { isExactNumber, type JsonObject } from '#contracts';

/** In characters of JSON. What had to be shortened can come to a few times this. */
const room = 4000;
const leastShare = 40;
const cut = '…';

/** Each member gets a share of the room, so that a long text pushes out no id beside it. */
function shortened(value: unknown, length: number): unknown {
  if (isExactNumber(value))
    return value.rawJSON.length > Math.max(length, leastShare) ? cut : value;
  if (typeof value === 'string')
    return value.length > length ? value.slice(0, Math.max(length, 0)).toWellFormed() + cut : value;
  if (typeof value !== 'object' || value === null) return value;
  if (length < leastShare) return cut;
  const names = Object.keys(value);
  const kept = names.slice(0, length / leastShare);
  const share = Math.floor(length / kept.length) - 4;
  const members = kept.map((name): [string, unknown] => [
    shortened(name, leastShare) as string,
    shortened((value as JsonObject)[name], share),
  ]);
  if (kept.length < names.length) members.push([cut, cut]);
  return Array.isArray(value) ? members.map(([, item]) => item) : Object.fromEntries(members);
}

/** The JSON that a call's audit record keeps: exact if it is short, and else with `…` where it is cut. */
export function recordedArguments(given: JsonObject): string {
  const json = JSON.stringify(given);
  return json.length <= room ? json : JSON.stringify(shortened(given, room));
}
