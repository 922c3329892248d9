import { Injectable } from '@nestjs/common';
import { GangwayError, type Memory } from '#contracts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { storable } from '../../platform/database/storable.ts';
import { Operations } from '../../platform/operations/operations.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { MemoryStore } from './memory.store.ts';

/** All of a user's memories go into every model request. */
const maxMemories = 100;

/** What agents remember of a user, in one project. */
@Injectable()
export class Memories {
  constructor(
    private readonly store: MemoryStore,
    private readonly changes: Changes,
    database: Database,
    operations: Operations,
  ) {
    operations.handle('memories.list', async (_request, { principal }) => ({
      memories: await store.list(principal),
    }));
    operations.handle('memories.add', ({ text }, { principal }) =>
      database.transaction(() => this.add(principal, storable(text))),
    );
    operations.handle('memories.delete', async ({ id }, { principal }) => {
      await database.transaction(() => this.delete(principal, id));
      return {};
    });
  }

  private async add(principal: Principal, text: string): Promise<Memory> {
    const { orgId, userId } = principal;
    // Parallel calls take turns, so that they cannot pass the limit together.
    await this.store.lock(principal);
    const memories = await this.store.list(principal);
    const same = memories.find((memory) => memory.text === text);
    if (same) return same;
    if (memories.length >= maxMemories) {
      throw new GangwayError(
        'too_large',
        `Memory is full at ${maxMemories} items. Delete some to make room.`,
      );
    }
    const memory = await this.store.add(principal, text);
    await this.changes.record({ type: 'user', orgId, userId });
    return memory;
  }

  private async delete(principal: Principal, id: string): Promise<void> {
    const { orgId, userId } = principal;
    if (!(await this.store.delete(principal, id)))
      throw new GangwayError('not_found', 'You have no such memory.');
    await this.changes.record({ type: 'user', orgId, userId });
  }
}
