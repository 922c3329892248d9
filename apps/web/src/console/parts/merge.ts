import { diffArrays } from 'diff';
import { isJsonObject } from '#contracts';

export type Side = 'mine' | 'theirs';

/** A part that both sides changed, each in its own way. */
export type Conflict = Record<Side, unknown> & { key: string };

/** Replaces the items of a base from `start` up to `end`. */
interface Hunk {
  side: Side;
  start: number;
  end: number;
  items: unknown[];
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function hunksOf(side: Side, base: unknown[], edited: unknown[]): Hunk[] {
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of diffArrays(base, edited, { comparator: same })) {
    if (added || removed) {
      if (hunks.at(-1)?.end !== at) hunks.push({ side, start: at, end: at, items: [] });
      if (added) hunks.at(-1)!.items.push(...value);
      else hunks.at(-1)!.end += value.length;
    }
    if (!added) at += value.length;
  }
  return hunks;
}

type Settle = <Part>(mine: Part, theirs: Part) => Part;

/** Changes that only touch, such as two rules added at the end, are both kept. */
function mergeLists(
  base: unknown[],
  mine: unknown[],
  theirs: unknown[],
  settle: Settle,
): unknown[] {
  const theirHunks = hunksOf('theirs', base, theirs);
  const hunks = [
    ...theirHunks,
    ...hunksOf('mine', base, mine).filter(
      (hunk) => !theirHunks.some((other) => same({ ...other, side: 'mine' }, hunk)),
    ),
  ].sort((a, b) => a.start - b.start || a.end - b.end);
  const merged: unknown[] = [];
  let at = 0;
  while (hunks[0]) {
    const { start } = hunks[0];
    let { end } = hunks[0];
    const overlapping = [hunks.shift()!];
    while (hunks[0] && hunks[0].start < end) {
      end = Math.max(end, hunks[0].end);
      overlapping.push(hunks.shift()!);
    }
    const versionOf = (side: Side): unknown[] =>
      overlapping
        .filter((hunk) => hunk.side === side)
        .reduceRight(
          (part, hunk) => part.toSpliced(hunk.start - start, hunk.end - hunk.start, ...hunk.items),
          base.slice(start, end),
        );
    merged.push(
      ...base.slice(at, start),
      ...(overlapping.length === 1
        ? overlapping[0]!.items
        : settle(versionOf('mine'), versionOf('theirs'))),
    );
    at = end;
  }
  return [...merged, ...base.slice(at)];
}

/**
 * Joins two edits of one base: objects by key, lists by item, and text by line. Where both changed
 * the same part, `winner` has it, and the part is reported.
 */
export function merge<Value>(
  versions: Record<'base' | Side, Value>,
  winner: Side,
): { value: Value; conflicts: Conflict[] } {
  const conflicts: Conflict[] = [];
  function join(key: string, base: unknown, mine: unknown, theirs: unknown): unknown {
    if (same(base, mine) || same(mine, theirs)) return theirs;
    if (same(base, theirs)) return mine;
    const settle: Settle = (mine, theirs) => {
      conflicts.push({ key, mine, theirs });
      return { mine, theirs }[winner];
    };
    if (Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs)) {
      return mergeLists(base, mine, theirs, settle);
    }
    if (isJsonObject(base) && isJsonObject(mine) && isJsonObject(theirs)) {
      const names = Object.keys({ ...theirs, ...mine });
      return Object.fromEntries(
        names.map((name) => [name, join(name, base[name], mine[name], theirs[name])]),
      );
    }
    if (typeof base === 'string' && typeof mine === 'string' && typeof theirs === 'string') {
      return mergeLists(base.split('\n'), mine.split('\n'), theirs.split('\n'), settle).join('\n');
    }
    return settle(mine, theirs);
  }
  return { value: join('', versions.base, versions.mine, versions.theirs) as Value, conflicts };
}
