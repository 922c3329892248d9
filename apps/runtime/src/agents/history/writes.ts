import type { PastWrite } from '#contracts';
import { clipped, sum } from '../models/sizes.ts';
import type { Item, PastCall } from './history.ts';
import { untrusted } from './marks.ts';

const mostArgumentBytes = 200;

function writeOf({ call, started, outcome }: PastCall): PastWrite | [] {
  const { target, meant = call } = call;
  if (target.kind !== 'tool' || target.readOnly || !started) return [];
  const result = outcome && 'result' in outcome ? outcome.result : undefined;
  const inDoubt = !outcome || ('error' in outcome && outcome.error.code === 'outcome_unknown');
  return {
    alias: meant.alias,
    outcome: inDoubt ? 'may have run' : result?.isError === false ? 'ran' : 'reported an error',
    arguments: clipped(JSON.stringify(meant.arguments), mostArgumentBytes),
    times: 1,
  };
}

/** The newest keep their arguments. The others are counted by tool and outcome, so none is lost. */
export function withinBytes(writes: PastWrite[], bytes: number): PastWrite[] {
  let used = 0;
  const start =
    writes.findLastIndex(
      (write) => !write.arguments || (used += write.alias.length + write.arguments.length) > bytes,
    ) + 1;
  const older = Map.groupBy(writes.slice(0, start), ({ alias, outcome }) => `${alias} ${outcome}`);
  const counted = [...older.values()].map((same): PastWrite => {
    const { alias, outcome } = same[0]!;
    return { alias, outcome, times: sum(same, ({ times }) => times) };
  });
  return [...counted, ...writes.slice(start)];
}

export function writesOf(item: Item): PastWrite[] {
  return item.role === 'user' ? [] : item.calls.flatMap(writeOf);
}

/** Their arguments may repeat what servers wrote. */
export function writesInWords(writes: PastWrite[]): string {
  const lines = writes.map(({ alias, outcome, arguments: given, times }) =>
    [alias, given, outcome, times > 1 && `${times} times`].filter(Boolean).join(' '),
  );
  return untrusted(lines.join('\n'));
}
