import { Injectable } from '@nestjs/common';
import { isExactNumber, readJson } from '#contracts';
import type { AuditRecord } from '#contracts/internal';
import { newToken } from '#crypto';
import { inTurns, type TaggedCache } from '#server';
import { Changes } from '../../platform/changes/changes.ts';
import { ContentVault } from '../../platform/keys/content-vault.ts';
import { Vault } from '../../platform/keys/vault.ts';
import { hashWord, wordsIn } from '../../platform/keys/words.ts';
import { argumentsField, auditKeyField } from './audit-arguments.entity.ts';
import { AuditArgumentsStore } from './audit-arguments.store.ts';
import type { AuditRecordType } from './audit.types.ts';

const maxHashes = 400;

/** Each word with the next, so that "TRK-4" is not found in a call about TRK-7 with a count of 4. */
function pairsOf(words: string[]): string[] {
  return words.slice(1).map((word, index) => `${words[index]} ${word}`);
}

function valuesIn(value: unknown): string[] {
  if (isExactNumber(value)) return [value.rawJSON];
  if (typeof value !== 'object') return [String(value)];
  return Object.values(value ?? {}).flatMap(valuesIn);
}

/** Short values come first, as they are the names and ids that an admin looks for. */
function searchable(json: string): string[] {
  const values = valuesIn(readJson(json)).sort((a, b) => a.length - b.length);
  const found = new Set<string>();
  for (const term of values.join(' ').split(/\s+/)) {
    const words = [...wordsIn(term)];
    for (const one of [...words, ...pairsOf(words)]) found.add(one);
    if (found.size >= maxHashes) break;
  }
  return [...found].slice(0, maxHashes);
}

/** Seals calls' arguments before they reach any table, and finds and opens them for admins. */
@Injectable()
export class AuditArguments {
  private readonly keys: Pick<TaggedCache<string | undefined>, 'get'>;

  constructor(
    private readonly store: AuditArgumentsStore,
    private readonly content: ContentVault,
    private readonly vault: Vault,
    changes: Changes,
  ) {
    // Only briefly: after a failover that lost a key's row, nodes must soon agree again.
    this.keys = changes.cache({ max: 10_000, ttlMs: () => 2000 });
  }

  /** JSON text of rows of `audit_arguments`, or null if no record has any. */
  async seal(records: AuditRecord[]): Promise<string | null> {
    const rows: object[] = [];
    const given = records.filter((record) => record.arguments !== undefined);
    for (const [orgId, own] of Map.groupBy(given, (record) => record.orgId)) {
      const key = await this.keyOf(orgId);
      for await (const record of inTurns([orgId], own)) {
        const { id, at, projectId, userId } = record;
        const sealed = await this.content.seal(argumentsField, record, id, record.arguments!);
        const words = key ? searchable(record.arguments!).map((word) => hashWord(key, word)) : [];
        rows.push({
          ...{ org_id: orgId, at: new Date(at), id, project_id: projectId, user_id: userId },
          sealed_arguments: `\\x${sealed.toString('hex')}`,
          words: words.sort((a, b) => a - b),
        });
      }
    }
    return rows.length > 0 ? JSON.stringify(rows) : null;
  }

  /** For each term, given as its words: the hashes that arguments have if they hold it. */
  async hashes(orgId: string, terms: string[][]): Promise<(number[] | undefined)[]> {
    const key = await this.keyOf(orgId);
    return terms.map((words) =>
      key
        ? (words.length > 1 ? pairsOf(words) : words).map((one) => hashWord(key, one))
        : undefined,
    );
  }

  /** Gives the records their `arguments`, and returns the ids of those that had any. The caller records the reading. */
  async open(orgId: string, records: readonly AuditRecordType[]): Promise<string[]> {
    const wanted = records.filter(({ hasArguments }) => hasArguments);
    const rows = wanted.length > 0 ? await this.store.of(orgId, wanted) : [];
    const opened = new Map<string, unknown>();
    for await (const row of inTurns([orgId], rows)) {
      const json = await this.content.open(argumentsField, row, row.id, row.sealed);
      if (json !== undefined) opened.set(row.id, readJson(json));
    }
    for (const record of records) record.arguments = opened.get(record.id) ?? null;
    return [...opened.keys()];
  }

  private keyOf(orgId: string): Promise<string | undefined> {
    return this.keys.get(orgId, [], () => this.readKey(orgId));
  }

  private async readKey(orgId: string): Promise<string | undefined> {
    const row = { id: orgId, orgId };
    const stored = await this.store.key(orgId, () =>
      this.vault.seal(auditKeyField, row, newToken()),
    );
    // A damaged key must not stop calls from being recorded.
    return stored && this.vault.openUnlessDamaged(auditKeyField, row, stored);
  }
}
