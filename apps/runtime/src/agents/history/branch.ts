import { canonicalJson, type JsonObject, readTurnInput, type RunRecord } from '#contracts';
import { journalLength } from '#server';
import type { Journal } from '../../runs/journal.ts';
import type { CallScope } from '../../tools/calls/call.ts';
import { isInDoubt } from '../../tools/calls/doubt.ts';
import { type Item, itemsOf, userItem } from './history.ts';
import { withinBytes, writesOf } from './writes.ts';

const ranBeforeBytes = 4000;

type SentCall = { path: string; arguments: JsonObject };

/** A turn that has a successor, on any branch of its conversation. */
export interface PastTurn {
  place: number;
  /** The place of the turn that it follows, or -1. */
  parent: number;
  items: Item[];
  /** Its calls that were sent, with those inside functions. */
  sent: SentCall[];
  mayLackCalls: boolean;
  size: number;
}

/** What a turn goes on from. `items` end with its own message. */
export interface Branch extends Pick<CallScope, 'repeats'> {
  items: Item[];
}

/** Each version of the first message counts as the first, which shows that nothing is missing. */
function numberOf({ parent }: RunRecord, place: number): number {
  return parent === -1 ? 0 : place;
}

/** A call that ended halted was turned away, or given back, by its server. */
function wasTaken(journal: Journal, position: string): boolean {
  return isInDoubt(journal, position) || 'result' in (journal.outcome(position) ?? {});
}

export function pastTurn(record: RunRecord, journal: Journal, place: number): PastTurn {
  return {
    place,
    parent: record.parent ?? place - 1,
    items: itemsOf(record, journal, numberOf(record, place)),
    sent: journal.entries
      .filter((entry) => entry.type === 'started')
      .filter(({ position, external }) => !external || wasTaken(journal, position)),
    mayLackCalls: journal.mayLackCalls,
    size: record.input.length + journalLength(record),
  };
}

const nameOf = (call: SentCall): string => canonicalJson([call.path, call.arguments]);

/**
 * The model sees only the turns that this one follows. But the other branches have happened too:
 * what they read has been read, and what they wrote stays written.
 */
export function branchOf(
  past: PastTurn[],
  record: RunRecord,
  place: number,
  journal: Journal,
): Branch {
  const oldest = place - past.length;
  const followed = new Set<PastTurn>();
  let parent = record.parent ?? place - 1;
  for (; parent >= oldest; parent = past[parent - oldest]!.parent)
    followed.add(past[parent - oldest]!);
  const left = past.filter((turn) => !followed.has(turn));

  const writes =
    record.parent === undefined ? [] : left.flatMap(({ items }) => items.flatMap(writesOf));
  const message = {
    ...userItem(numberOf(record, place), readTurnInput(record.input)),
    sources: left.flatMap(({ items: [first] }) => (first?.role === 'user' && first.sources) || []),
    ranBefore:
      writes.length > 0
        ? journal.fix('', 'ranBefore', () => withinBytes(writes, ranBeforeBytes))
        : undefined,
  };
  const sent = new Set(left.flatMap((turn) => turn.sent.map(nameOf)));
  // A branch that begins before the oldest turn at hand has left some behind that were not read.
  const isUnknown = parent < oldest - 1 || left.some(({ mayLackCalls }) => mayLackCalls);
  return {
    items: [...[...followed].reverse().flatMap(({ items }) => items), message],
    repeats(call) {
      if (sent.size > 0 && sent.has(nameOf(call))) return 'sent';
      return isUnknown ? 'unknown' : undefined;
    },
  };
}
