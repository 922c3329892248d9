import { randomBytes } from 'node:crypto';
import { isJsonObject } from '#contracts';
import type { CallPart, ModelAnswer, ModelMessage, RawCall, StepPart } from './model-request.ts';
import { parseJson } from './parse-json.ts';

/** What every provider takes back, so that a conversation can move between them. */
const portableId = /^[\w-]{1,40}$/;

/** Nine letters and digits, which is the one form that Mistral accepts. */
function newId(): string {
  return randomBytes(5).toString('hex').slice(1);
}

function parseArguments(
  json: string,
  mayBeCut: boolean,
): Pick<CallPart, 'arguments' | 'malformed'> {
  let value = json.trim() || mayBeCut ? parseJson(json) : null;
  // Some servers encode the arguments twice.
  if (typeof value === 'string') value = parseJson(value);
  if (isJsonObject(value)) return { arguments: value };
  return value === null ? { arguments: {} } : { arguments: {}, malformed: true };
}

/** Parses each call's arguments, and gives it an id that no other call in the history has. */
export function settleCalls(
  { parts, cut }: ModelAnswer<RawCall>,
  history: readonly ModelMessage[],
): StepPart[] {
  const taken = new Set<string>();
  if (parts.some(({ type }) => type === 'call')) {
    for (const message of history) {
      if (message.role === 'assistant') for (const { call } of message.replies) taken.add(call.id);
    }
  }
  return parts.map((part) => {
    if (part.type !== 'call') return part;
    const { id: given = '', json, alias, ...call } = part;
    const id =
      typeof given === 'string' && portableId.test(given) && !taken.has(given) ? given : newId();
    taken.add(id);
    return {
      ...call,
      id,
      // An invented name goes back in the history, where providers check its form too.
      alias:
        String(alias)
          .replace(/[^\w-]/g, '_')
          .slice(0, 64) || 'unnamed',
      ...parseArguments(json, cut !== undefined && part === parts.at(-1)),
    };
  });
}
