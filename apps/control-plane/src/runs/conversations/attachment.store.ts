import { Injectable } from '@nestjs/common';
import { inTurns } from '#server';
import { Database } from '../../platform/database/database.ts';
import { ContentVault, type Owner } from '../../platform/keys/content-vault.ts';
import { longestValue } from '../records/run-sql.ts';
import { type AttachmentEntity, attachmentField } from './attachment.entity.ts';

export type SealedPart = Pick<AttachmentEntity, 'fileId' | 'part' | 'sealedData'>;

/** What a part is sealed for, as `attachmentField` has it. */
const rowOf = (fileId: string, part: number): string => (part ? `${fileId}/${part}` : fileId);

/** Sealing, sending or opening megabytes cannot be paused, so a file is stored in parts. */
function* partsOf(data: string): Generator<[part: number, text: string]> {
  for (let part = 0; part === 0 || part * longestValue < data.length; part++)
    yield [part, data.slice(part * longestValue, (part + 1) * longestValue)];
}

/** The files of users' messages. Each goes when its turn does. */
@Injectable()
export class AttachmentStore {
  constructor(
    private readonly database: Database,
    private readonly content: ContentVault,
  ) {}

  /** Apart from `add`, so that no transaction stays open for it. */
  async seal(owner: Owner, files: { id: string; data: string }[]): Promise<SealedPart[]> {
    const sealed: SealedPart[] = [];
    for (const { id, data } of files) {
      for await (const [part, text] of inTurns([owner.orgId, owner.userId], partsOf(data))) {
        const sealedData = await this.content.seal(attachmentField, owner, rowOf(id, part), text);
        sealed.push({ fileId: id, part, sealedData });
      }
    }
    return sealed;
  }

  async add(runId: string, parts: SealedPart[]): Promise<void> {
    for (const part of parts) {
      await this.database.query(
        `INSERT INTO attachments (file_id, part, run_id, sealed_data)
         VALUES (:fileId, :part, :runId, :sealedData)`,
        { ...part, runId },
      );
    }
  }

  /** Gives nothing if any part is damaged. */
  async read(owner: Owner, fileId: string): Promise<string | undefined> {
    const rows = await this.database.query<SealedPart>(
      `SELECT part, sealed_data FROM attachments JOIN runs ON runs.id = run_id
       WHERE file_id = :fileId AND user_id = :userId AND project_id = :projectId ORDER BY part`,
      { ...owner, fileId },
    );
    let data: string | undefined;
    for await (const { part, sealedData } of inTurns([owner.orgId, owner.userId], rows)) {
      const text = await this.content.open(attachmentField, owner, rowOf(fileId, part), sealedData);
      if (text === undefined) return undefined;
      data = (data ?? '') + text;
    }
    return data;
  }
}
