import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import { storedContent } from '../../platform/keys/content-column.ts';
import type { Owner } from '../../platform/keys/content-vault.ts';
import { titleField } from './conversation.entity.ts';
import { areOwn } from './conversation.store.ts';

export interface UnindexedRow {
  id: string;
  clientId: string;
  title: Buffer | null;
  turns: number;
  indexedTurns: number;
  /** As text, which keeps its microseconds. */
  changedAt: string;
}

export interface IndexedWords {
  titleWords: number[];
  words: number[];
  indexedTurns: number;
  indexedWrites: number;
}

const behind = `
  SELECT id, client_id, turns, indexed_turns, ${storedContent(titleField)} AS title, updated_at::text AS changed_at
  FROM conversations WHERE ${areOwn} AND updated_at <= :from::timestamptz AND (title_words IS NULL OR indexed_turns <> turns
    OR indexed_writes <> (SELECT writes FROM runs WHERE conversation_id = conversations.id AND turn = turns - 1))
  ORDER BY updated_at DESC LIMIT 50`;

/** The words are kept as a sorted set, which tells neither their order nor how often each is used. */
const add = `
  UPDATE conversations SET indexed_turns = :indexedTurns, indexed_writes = :indexedWrites,
    words = ARRAY(SELECT DISTINCT unnest(words || :words::bigint[]) ORDER BY 1),
    title_words = CASE WHEN ${storedContent(titleField)} IS NOT DISTINCT FROM :title
      THEN ARRAY(SELECT unnest(:titleWords::bigint[]) ORDER BY 1) END
  WHERE id = :id AND updated_at IS NOT NULL`;

/** The keyed hashes of each conversation's words. */
@Injectable()
export class WordIndexStore {
  constructor(private readonly database: Database) {}

  /**
   * The newest conversations that have changed since their words were read. Given the last answer,
   * it looks no more at those that are newer than all of that.
   */
  behind(owner: Owner, last: UnindexedRow[]): Promise<UnindexedRow[]> {
    return this.database.query(behind, { ...owner, from: last[0]?.changedAt ?? 'infinity' });
  }

  /** Adds nothing to one that was deleted meanwhile, and no title's words if it was renamed. */
  async add({ id, title }: UnindexedRow, found: IndexedWords): Promise<void> {
    await this.database.prepared(add, { id, title, ...found });
  }
}
