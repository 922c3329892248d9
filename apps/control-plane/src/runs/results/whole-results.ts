import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import type { ParsedRequest } from '#contracts/internal';
import type { Principal } from '../../projects/callers/principals.ts';
import { Database } from '../../platform/database/database.ts';
import { Operations } from '../../platform/operations/operations.ts';
import { ContentVault } from '../../platform/keys/content-vault.ts';
import { type WholeResultEntity, wholeResultField } from './whole-result.entity.ts';

/** The results that a model was sent only the start of, for `read_result`. */
@Injectable()
export class WholeResults {
  constructor(
    private readonly database: Database,
    private readonly content: ContentVault,
    operations: Operations,
  ) {
    operations.handle('results.write', async (request, { principal }) => {
      await this.write(principal, request);
      return {};
    });
    operations.handle('results.read', async (request, { principal }) => ({
      text: await this.read(principal, request),
    }));
  }

  private async write(
    principal: Principal,
    { position, text }: ParsedRequest<'results.write'>,
  ): Promise<void> {
    const { runId } = principal;
    if (!runId) throw new GangwayError('forbidden', "Only a run's own token can write to it.");
    const sealed = await this.content.seal(
      wholeResultField,
      principal,
      `${runId}/${position}`,
      text,
    );
    // A function is run again after a takeover, and its newer result is the one that counts.
    await this.database.query(
      `INSERT INTO whole_results (run_id, position, sealed_text) SELECT id, $2, $3 FROM runs WHERE id = $1
       ON CONFLICT (run_id, position) DO UPDATE SET sealed_text = excluded.sealed_text`,
      [runId, position, sealed],
    );
  }

  private async read(
    principal: Principal,
    { runId, position }: ParsedRequest<'results.read'>,
  ): Promise<string> {
    const [row] = await this.database.query<WholeResultEntity>(
      `SELECT sealed_text FROM whole_results JOIN runs ON runs.id = run_id
       WHERE run_id = $1 AND position = $2 AND user_id = $3 AND project_id = $4`,
      [runId, position, principal.userId, principal.projectId],
    );
    const text =
      row &&
      (await this.content.open(
        wholeResultField,
        principal,
        `${runId}/${position}`,
        row.sealedText,
      ));
    if (text === undefined) throw new GangwayError('not_found', 'You have no such result.');
    return text;
  }
}
