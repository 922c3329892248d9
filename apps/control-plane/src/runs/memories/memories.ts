import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { GangwayError, type Memory } from '#contracts';
import type { Principal } from '../../projects/callers/principals.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { storable } from '../../platform/database/storable.ts';
import { Operations } from '../../platform/operations/operations.ts';
import { storedContent } from '../../platform/keys/content-column.ts';
import { ContentVault } from '../../platform/keys/content-vault.ts';
import { memoryField } from './memory.entity.ts';

/** All of a user's memories go into every model request. */
const maxMemories = 100;

const list = `SELECT id, ${storedContent(memoryField)} AS stored, created_at FROM memories
  WHERE user_id = $1 AND project_id = $2 ORDER BY created_at`;

/** What agents remember of a user, in one project. */
@Injectable()
export class Memories {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly content: ContentVault,
    operations: Operations,
  ) {
    operations.handle('memories.list', async (_request, { principal }) => ({
      memories: await this.list(principal),
    }));
    operations.handle('memories.add', ({ text }, { principal }) =>
      database.transaction(() => this.add(principal, storable(text))),
    );
    operations.handle('memories.delete', async ({ id }, { principal }) => {
      await database.transaction(() => this.delete(principal, id));
      return {};
    });
  }

  /** One that is damaged is as good as forgotten. */
  private async list(principal: Principal): Promise<Memory[]> {
    const rows = await this.database.prepared<{ id: string; stored: Buffer; createdAt: Date }>(
      list,
      [principal.userId, principal.projectId],
    );
    const memories: Memory[] = [];
    for (const { id, stored, createdAt } of rows) {
      const text = await this.content.open(memoryField, principal, id, stored);
      if (text !== undefined) memories.push({ id, text, createdAt: createdAt.toISOString() });
    }
    return memories;
  }

  private async add(principal: Principal, text: string): Promise<Memory> {
    const { orgId, projectId, userId } = principal;
    // Parallel calls take turns, so that they cannot pass the limit together.
    await this.database.query('SELECT FROM users WHERE id = $1 FOR NO KEY UPDATE', [userId]);
    const memories = await this.list(principal);
    const same = memories.find((memory) => memory.text === text);
    if (same) return same;
    if (memories.length >= maxMemories) {
      throw new GangwayError(
        'too_large',
        `Memory is full at ${maxMemories} items. Delete some to make room.`,
      );
    }
    const id = randomUUID();
    const [added] = await this.database.query<{ createdAt: Date }>(
      `INSERT INTO memories (id, org_id, project_id, user_id, sealed_text) VALUES ($1, $2, $3, $4, $5)
       RETURNING created_at`,
      [id, orgId, projectId, userId, await this.content.seal(memoryField, principal, id, text)],
    );
    await this.changes.record({ type: 'user', orgId, userId });
    return { id, text, createdAt: added!.createdAt.toISOString() };
  }

  private async delete({ orgId, projectId, userId }: Principal, id: string): Promise<void> {
    const deleted = await this.database.query(
      'DELETE FROM memories WHERE id = $1 AND user_id = $2 AND project_id = $3 RETURNING id',
      [id, userId, projectId],
    );
    if (!deleted.length) throw new GangwayError('not_found', 'You have no such memory.');
    await this.changes.record({ type: 'user', orgId, userId });
  }
}
