import { Injectable } from '@nestjs/common';
import { takeTurnFor } from '#server';
import { Database } from '../../platform/database/database.ts';
import { ContentVault, type Owner } from '../../platform/keys/content-vault.ts';
import { longestValue } from '../records/run-sql.ts';
import { type AttachmentEntity, attachmentField } from './attachment.entity.ts';

export type SealedFile = Pick<AttachmentEntity, 'fileId' | 'sealedData'>;

/** The files of users' messages. Each goes when its turn does. */
@Injectable()
export class AttachmentStore {
  constructor(
    private readonly database: Database,
    private readonly content: ContentVault,
  ) {}

  /** Apart from `add`, so that no transaction stays open for it. */
  async seal(owner: Owner, files: { id: string; data: string }[]): Promise<SealedFile[]> {
    const sealed: SealedFile[] = [];
    for (const { id, data } of files) {
      await takeTurnFor([owner.orgId, owner.userId], data.length);
      const sealedData = await this.content.seal(attachmentField, owner, id, data);
      sealed.push({ fileId: id, sealedData });
    }
    return sealed;
  }

  async add(runId: string, files: SealedFile[]): Promise<void> {
    for (const file of files) {
      await this.database.query(
        'INSERT INTO attachments (file_id, run_id, sealed_data) VALUES (:fileId, :runId, :sealedData)',
        { ...file, runId },
      );
    }
  }

  async read(owner: Owner, fileId: string): Promise<string | undefined> {
    const rows = await this.database.query<{ slice: Buffer }>(
      `SELECT substring(sealed_data FROM at FOR ${longestValue}) AS slice
       FROM attachments JOIN runs ON runs.id = run_id, generate_series(1, length(sealed_data), ${longestValue}) at
       WHERE file_id = :fileId AND user_id = :userId AND project_id = :projectId ORDER BY at`,
      { ...owner, fileId },
    );
    if (rows.length === 0) return undefined;
    await takeTurnFor([owner.orgId, owner.userId], (rows.length - 1) * longestValue);
    const sealed = Buffer.concat(rows.map(({ slice }) => slice));
    return this.content.open(attachmentField, owner, fileId, sealed);
  }
}
