import { Injectable } from '@nestjs/common';
import {
  entriesWithoutArguments,
  type JournalEntry,
  messageText,
  readTurnInput,
  type RunRecord,
} from '#contracts';
import { inTurns } from '#server';
import { ContentVault, type Owner } from '../../platform/keys/content-vault.ts';
import { Digests } from '../../platform/keys/digests.ts';
import { wordsIn } from '../../platform/keys/words.ts';
import { titleField } from './conversation.entity.ts';
import { ConversationStore } from './conversation.store.ts';
import { type UnindexedRow, WordIndexStore } from './word-index.store.ts';

/** How long one search spends on conversations that it has not read yet. */
const catchUpMs = 1500;
const turnsAtOnce = 20;

/** What the person and the model wrote. It also gives '' for other entries, to let work in between. */
function* wordsOf(turns: RunRecord[]): Generator<string> {
  for (const { input, journal } of turns) {
    const { parts, files = [] } = readTurnInput(input);
    yield* wordsIn(messageText(parts));
    for (const { filename } of files) yield* wordsIn(filename);
    for (const json of journal.values().flatMap(entriesWithoutArguments)) {
      yield '';
      const entry = json ? (JSON.parse(json) as JournalEntry) : undefined;
      if (entry?.type !== 'value' || entry.name !== 'model') continue;
      for (const part of entry.value.parts) if (part.type === 'text') yield* wordsIn(part.text);
    }
  }
}

/**
 * Finds conversations by keyed hashes of their words. A search first reads what is new since the
 * last, so chatting costs nothing more, and what an earlier release stored needs no conversion.
 */
@Injectable()
export class WordIndex {
  constructor(
    private readonly store: WordIndexStore,
    private readonly conversations: ConversationStore,
    private readonly content: ContentVault,
    private readonly digests: Digests,
  ) {}

  /** The hashes to look for, and whether some conversations are still to be read. */
  async prepare(owner: Owner, search: string): Promise<{ words: number[]; incomplete?: true }> {
    const hasher = await this.digests.wordHasher(owner);
    const hashes = async (words: Iterable<string>): Promise<number[]> => {
      const found = new Map<string, number>();
      for await (const one of inTurns([owner.orgId], words))
        if (one && !found.has(one)) found.set(one, hasher(one));
      return [...found.values()];
    };
    const words = await hashes(wordsIn(search));
    const until = performance.now() + catchUpMs;
    for (let rows: UnindexedRow[] = []; (rows = await this.store.behind(owner, rows)).length > 0;) {
      for (const row of rows) {
        if (performance.now() > until) return { words, incomplete: true };
        await this.readOn(owner, row, hashes);
      }
    }
    return { words };
  }

  private async readOn(
    owner: Owner,
    row: UnindexedRow,
    hashes: (words: Iterable<string>) => Promise<number[]>,
  ): Promise<void> {
    // The last turn that was read may have gone on since.
    const from = Math.max(row.indexedTurns - 1, 0);
    const indexedTurns = Math.min(from + turnsAtOnce, row.turns);
    let places = Array.from({ length: indexedTurns - from }, (_, index) => from + index);
    let words: number[] = [];
    let indexedWrites: number | undefined;
    while (places.length > 0) {
      const { turns, first = 0 } = await this.conversations.turns(owner, row.id, places);
      indexedWrites ??= turns.at(-1)?.writes;
      words = words.concat(await hashes(wordsOf(turns)));
      places = places.filter((place) => place < first);
    }
    const title = await this.content.open(titleField, owner, row.clientId, row.title);
    const titleWords = await hashes(wordsIn(title ?? ''));
    await this.store.add(row, {
      titleWords,
      words,
      indexedTurns,
      indexedWrites: indexedWrites ?? 0,
    });
  }
}
