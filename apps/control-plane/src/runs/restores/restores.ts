import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle, log, SETTINGS, type Settings } from '#server';
import { CardStore } from '../cards/card.store.ts';
import { Database } from '../../platform/database/database.ts';
import { DatabaseMarkStore } from './database-mark.store.ts';

const checkMs = 2000;

/**
 * Notices that the database may have lost its newest writes. What it then holds of an unfinished
 * run or an approval says nothing of the calls that were made afterwards.
 */
@Injectable()
export class Restores implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly marks: DatabaseMarkStore,
    private readonly cards: CardStore,
    private readonly lifecycle: Lifecycle,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.marks.create();
    await this.check();
    this.lifecycle.every('look for a restore', checkMs, () => this.check());
  }

  check(): Promise<void> {
    return this.database.transaction(async () => {
      if (!(await this.marks.update({ alwaysOn: !this.settings.dev }))) return;
      await this.cards.cancelAll();
      log.warn(
        'The database was restored, has failed over, or was long down. Unfinished runs and open cards are ended, so that no call is repeated.',
      );
    });
  }
}
