import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type History, maxHistoryLength } from '#contracts/internal';
import { inTurns } from '#server';
import { type PastTurn, pastTurn } from '../../agents/history/branch.ts';
import { type Caller, holderOf } from '../../platform/callers/caller.ts';
import { Journal } from '../../runs/journal.ts';

/** The turns of a conversation that have a successor, and so never change. */
export interface KnownHistory {
  storedId: string;
  /** Counts the oldest turns too, which `kept` may have dropped. */
  turns: number;
  kept: PastTurn[];
}

function keyOf({ projectId, userId }: Caller, conversationId: string): string {
  return `${projectId} ${userId} ${conversationId}`;
}

export async function pastTurns(caller: Caller, { skipped, turns }: History): Promise<PastTurn[]> {
  const past: PastTurn[] = [];
  for await (const [index, turn] of inTurns(holderOf(caller), turns.entries()))
    past.push(pastTurn(turn, await Journal.read(caller, turn), skipped + index));
  return past;
}

/** Keeps recent conversations, so that each turn is fetched, parsed and serialised once. */
@Injectable()
export class Histories {
  private readonly known = new LRUCache<string, KnownHistory>({
    max: 10_000,
    maxSize: 3 * maxHistoryLength,
    ttl: 15 * 60_000,
  });

  get(caller: Caller, conversationId: string): KnownHistory | undefined {
    return this.known.get(keyOf(caller, conversationId));
  }

  /** Joins what was known when the run was claimed to the turns that the claim brought. */
  async extend(
    caller: Caller,
    conversationId: string,
    before: KnownHistory | undefined,
    brought: History,
  ): Promise<Pick<KnownHistory, 'kept' | 'turns'>> {
    const { storedId, skipped, turns } = brought;
    const known = before?.storedId === storedId && before.turns === skipped ? before.kept : [];
    const kept = [...known, ...(await pastTurns(caller, brought))];
    let size = kept.reduce((total, turn) => total + turn.size, 0);
    // The turn that crosses the limit stays, as it does when the control plane reads them.
    while (kept.length > 1 && size - kept[0]!.size > maxHistoryLength) size -= kept.shift()!.size;
    if (size > 0) {
      const history = { storedId, turns: skipped + turns.length, kept };
      this.known.set(keyOf(caller, conversationId), history, { size });
    }
    return { kept, turns: skipped + turns.length };
  }

  forget(caller: Caller, conversationId: string): void {
    this.known.delete(keyOf(caller, conversationId));
  }
}
