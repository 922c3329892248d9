import { Injectable } from '@nestjs/common';
import type { AllowanceTerms } from '#contracts';
import type { StoredAllowance } from '#contracts/internal';
import { Database } from '../../platform/database/database.ts';
import type { Owner } from '../../platform/keys/content-vault.ts';
import { type AccountCards, isForAccount } from './card.store.ts';

/** The oldest go first, which only means that their calls ask again. */
const maxAllowances = 500;

const areOwn = 'a.user_id = :userId AND a.project_id = :projectId';

/** Calls of one step can each store the same one, so they are shown and deleted as one. */
const alike = `a.connector, a.account_id, a.path, a.source, a.version,
  (SELECT coalesce(conversation_id, id) FROM runs WHERE id = a.run_id)`;

const list = `
  SELECT json_strip_nulls(json_build_object('id', id, 'connector', connector, 'path', path, 'source', source,
    'version', version, 'accountId', account_id, 'conversation', client_id, 'createdAt', created_at)) AS allowance
  FROM (
    SELECT DISTINCT ON (${alike}) a.*, conversations.client_id FROM allowances a
    LEFT JOIN runs ON runs.id = a.run_id LEFT JOIN conversations ON conversations.id = runs.conversation_id
    WHERE ${areOwn} AND (a.run_id IS NULL OR a.run_id = :runId
      OR runs.conversation_id = coalesce((SELECT conversation_id FROM runs WHERE id = :runId),
        CASE WHEN :runId::uuid IS NULL THEN runs.conversation_id END))
  ) found ORDER BY created_at DESC`;

@Injectable()
export class AllowanceStore {
  constructor(private readonly database: Database) {}

  async list(owner: Owner, runId?: string): Promise<StoredAllowance[]> {
    const rows = await this.database.prepared<{ allowance: StoredAllowance }>(list, {
      ...owner,
      runId,
    });
    return rows.map(({ allowance }) => allowance);
  }

  /** Stores what a card covers, for its run's conversation or for good. */
  async add(
    owner: Owner,
    cardId: string,
    covers: AllowanceTerms[],
    always: boolean,
  ): Promise<void> {
    await this.database.query(
      `INSERT INTO allowances (org_id, project_id, user_id, run_id, account_id, connector, path, source, version)
       SELECT org_id, project_id, user_id, CASE WHEN NOT :always THEN run_id END, account_id, terms.*
       FROM cards, json_to_recordset(:covers) AS terms(connector text, path text, source text, version text)
       WHERE cards.id = :cardId`,
      { cardId, always, covers: JSON.stringify(covers) },
    );
    await this.database.query(
      `DELETE FROM allowances WHERE id IN (SELECT id FROM allowances a WHERE ${areOwn}
         ORDER BY run_id IS NULL DESC, created_at DESC OFFSET ${maxAllowances})`,
      owner,
    );
  }

  async delete(owner: Owner, id: string): Promise<boolean> {
    const deleted = await this.database.query(
      `DELETE FROM allowances a WHERE ${areOwn} AND json_build_array(${alike})::text =
         (SELECT json_build_array(${alike})::text FROM allowances a WHERE ${areOwn} AND id = :id)
       RETURNING id`,
      { ...owner, id },
    );
    return deleted.length > 0;
  }

  /** They were given for one account, and must not cover a call as another. */
  async deleteOfAccount(account: AccountCards): Promise<void> {
    await this.database.query(`DELETE FROM allowances WHERE ${isForAccount}`, account);
  }

  /** Those for calls to a connector, and those for what was read from it. */
  async deleteOfServer({ projectId, connector }: AccountCards): Promise<void> {
    await this.database.query(
      'DELETE FROM allowances WHERE project_id = :projectId AND :connector IN (connector, source)',
      { projectId, connector },
    );
  }
}
