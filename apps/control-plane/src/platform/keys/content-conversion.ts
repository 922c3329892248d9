import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Lifecycle, log } from '#server';
import { ClaimStore } from '../claims/claim.store.ts';
import { Database } from '../database/database.ts';
import { contentFields, digestColumns } from './content-column.ts';
import type { Owner } from './content-vault.ts';
import type { ContentConversionEntity } from './content.entity.ts';
import { Digests } from './digests.ts';
import { KeyStore } from './key.store.ts';
import { SealedContent } from './sealed-content.ts';
import { type Rewrite, walkTable } from './table-walk.ts';

const claim = { key: 'content conversion', orgId: null, ms: 15_000 };
const lookAgainMs = 2000;
const restMs = 20;

/**
 * Seals what 0.1.0 stored in clear, while the control planes serve. One of them does it, and notes
 * how far it has come, so that a restart repeats one batch at most. The migration lists the columns.
 */
@Injectable()
export class ContentConversion implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly claims: ClaimStore,
    private readonly lifecycle: Lifecycle,
    private readonly content: SealedContent,
    private readonly digests: Digests,
    private readonly keys: KeyStore,
  ) {}

  onApplicationBootstrap(): void {
    let done = false;
    this.lifecycle.every('seal earlier content', lookAgainMs, async () => {
      done ||= !(await this.unfinished()).length;
      if (!done) await this.claims.hold(claim, (signal) => this.convertAll(signal));
    });
  }

  unfinished(): Promise<ContentConversionEntity[]> {
    return this.keys.conversions();
  }

  private async convertAll(signal: AbortSignal): Promise<void> {
    for (const { name, after } of await this.unfinished()) {
      for await (const batch of walkTable(this.database, this.rewriteOf(name), after)) {
        if (!batch.after) break;
        await this.keys.advanceConversion(name, batch.after);
        await this.lifecycle.pause(restMs);
        if (signal.aborted) return;
      }
      await this.keys.endConversion(name);
    }
    log.info('All content that an earlier release stored in clear is now sealed');
  }

  private rewriteOf(name: string): Rewrite<unknown> {
    const isNamed = ({ table, column }: { table: string; column: string }): boolean =>
      name === `${table}.${column}`;
    const field = contentFields.find(isNamed);
    if (field) return this.content.sealing(field, `clear_${field.column} IS NOT NULL`);
    const { table, column } = digestColumns.find(isNamed)!;
    return {
      table,
      // A turn's key is its message's id, which the client chose and reads back.
      due: table === 'runs' ? `kind <> 'turn'` : 'true',
      columns: `org_id, user_id, ${column} AS text`,
      bytes: '0',
      stamp: column,
      set: `${column} = fresh`,
      type: 'text',
      rewrite: async (row: Owner & { text: string }) => {
        const keyed = await this.digests.keyed(row, row.text);
        return keyed === row.text ? undefined : keyed;
      },
    };
  }
}
