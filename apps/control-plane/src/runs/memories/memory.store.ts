import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Memory } from '#contracts';
import { Database } from '../../platform/database/database.ts';
import { storedContent } from '../../platform/keys/content-column.ts';
import { ContentVault, type Owner } from '../../platform/keys/content-vault.ts';
import { memoryField } from './memory.entity.ts';

const areOwn = 'user_id = :userId AND project_id = :projectId';
const list = `SELECT id, ${storedContent(memoryField)} AS stored, created_at FROM memories
  WHERE ${areOwn} ORDER BY created_at`;

@Injectable()
export class MemoryStore {
  constructor(
    private readonly database: Database,
    private readonly content: ContentVault,
  ) {}

  /** Leaves out those that are damaged. */
  async list(owner: Owner): Promise<Memory[]> {
    const rows = await this.database.prepared<{ id: string; stored: Buffer; createdAt: Date }>(
      list,
      owner,
    );
    const memories: Memory[] = [];
    for (const { id, stored, createdAt } of rows) {
      const text = await this.content.open(memoryField, owner, id, stored);
      if (text !== undefined) memories.push({ id, text, createdAt: createdAt.toISOString() });
    }
    return memories;
  }

  /** Keeps other transactions from adding to a user's memories until this one ends. */
  async lock(owner: Owner): Promise<void> {
    await this.database.query('SELECT FROM users WHERE id = :userId FOR NO KEY UPDATE', owner);
  }

  async add(owner: Owner, text: string): Promise<Memory> {
    const id = randomUUID();
    const [added] = await this.database.query<{ createdAt: Date }>(
      `INSERT INTO memories (id, org_id, project_id, user_id, sealed_text)
       VALUES (:id, :orgId, :projectId, :userId, :text) RETURNING created_at`,
      { ...owner, id, text: await this.content.seal(memoryField, owner, id, text) },
    );
    return { id, text, createdAt: added!.createdAt.toISOString() };
  }

  async delete(owner: Owner, id: string): Promise<boolean> {
    const sql = `DELETE FROM memories WHERE id = :id AND ${areOwn} RETURNING id`;
    return (await this.database.query(sql, { ...owner, id })).length > 0;
  }
}
