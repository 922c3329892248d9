import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type History, maxHistoryLength } from '#contracts/internal';
import type { Caller } from '../callers/caller.ts';
import { type Transcript, transcriptOf } from './transcript.ts';

/** The turns of a conversation that have a successor, and so never change. */
export interface KnownHistory {
  epoch: string;
  /** Counts the oldest turns too, which `kept` may have dropped. */
  turns: number;
  kept: { transcript: Transcript; size: number }[];
}

function keyOf({ projectId, userId }: Caller, conversationId: string): string {
  return `${projectId} ${userId} ${conversationId}`;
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
  extend(
    caller: Caller,
    conversationId: string,
    before: KnownHistory | undefined,
    { epoch, skipped, turns }: History,
  ): Transcript {
    const kept = [
      ...(before?.epoch === epoch && before.turns === skipped ? before.kept : []),
      ...turns.map((turn) => ({
        transcript: transcriptOf(turn),
        size: turn.input.length + turn.journal.length,
      })),
    ];
    let size = kept.reduce((total, turn) => total + turn.size, 0);
    while (size > maxHistoryLength && kept.length > 1) size -= kept.shift()!.size;
    if (size > 0) {
      const history = { epoch, turns: skipped + turns.length, kept };
      this.known.set(keyOf(caller, conversationId), history, { size });
    }
    return {
      messages: kept.flatMap(({ transcript }) => transcript.messages),
      used: kept.flatMap(({ transcript }) => transcript.used),
    };
  }

  forget(caller: Caller, conversationId: string): void {
    this.known.delete(keyOf(caller, conversationId));
  }
}
