import { randomBytes } from 'node:crypto';
import { type CallPart, isJsonObject } from '#contracts';
import { nestedDeeperThan, parseJson } from '#mcp';
import type { ModelAnswer, ModelMessage, RawCall, StepPart } from '../models/model-request.ts';

/** What every provider takes back, so that a conversation can move between them. */
const portableId = /^[\w-]{1,40}$/;

const deepestArguments = 128;

function newId(): string {
  return randomBytes(5).toString('hex').slice(1);
}

function parseArguments(
  json: string,
  mayBeCut: boolean,
): Pick<CallPart, 'arguments' | 'malformed'> {
  const value = json.trim() || mayBeCut ? parseJson(json) : null;
  // Some servers encode the arguments twice.
  if (typeof value === 'string') return parseArguments(value, mayBeCut);
  if (value === null) return { arguments: {} };
  if (isJsonObject(value) && !nestedDeeperThan(value, deepestArguments))
    return { arguments: value };
  return { arguments: {}, malformed: 'The arguments were not a complete JSON object.' };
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
