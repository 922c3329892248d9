import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import { ContentVault, type Owner } from '../../platform/keys/content-vault.ts';
import { type WholeResultEntity, wholeResultField } from './whole-result.entity.ts';

type Place = Pick<WholeResultEntity, 'runId' | 'position'>;

const rowOf = ({ runId, position }: Place): string => `${runId}/${position}`;

/** The results that a model was sent only the start of, for `read_result`. */
@Injectable()
export class WholeResultStore {
  constructor(
    private readonly database: Database,
    private readonly content: ContentVault,
  ) {}

  /** A function is run again after a takeover, and its newer result replaces the older. */
  async write(owner: Owner, place: Place, text: string): Promise<void> {
    await this.database.query(
      `INSERT INTO whole_results (run_id, position, sealed_text)
       SELECT id, :position, :text FROM runs WHERE id = :runId
       ON CONFLICT (run_id, position) DO UPDATE SET sealed_text = excluded.sealed_text`,
      { ...place, text: await this.content.seal(wholeResultField, owner, rowOf(place), text) },
    );
  }

  async read(owner: Owner, place: Place): Promise<string | undefined> {
    const [row] = await this.database.query<WholeResultEntity>(
      `SELECT sealed_text FROM whole_results JOIN runs ON runs.id = run_id
       WHERE run_id = :runId AND position = :position AND user_id = :userId AND project_id = :projectId`,
      { ...owner, ...place },
    );
    return row && this.content.open(wholeResultField, owner, rowOf(place), row.sealedText);
  }
}
