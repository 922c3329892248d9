import { Entity, Index, PrimaryColumn } from 'typeorm';
import { OwnedBy } from '../../platform/database/columns.ts';
import { ContentColumn, type ContentField } from '../../platform/keys/content-column.ts';

export const attachmentField: ContentField = {
  name: 'attachment.data',
  table: 'attachments',
  column: 'data',
  row: `concat_ws('/', attachments.file_id, nullif(attachments.part, 0))`,
  ownerJoin: 'JOIN runs ON runs.id = run_id',
};

/** A part of a file's bytes, as base64. Its name and type are in the input of the turn that brought it. */
@Entity('attachments')
@Index(['runId'])
export class AttachmentEntity {
  @PrimaryColumn('uuid') fileId!: string;
  @PrimaryColumn('integer', { default: 0 }) part!: number;
  @OwnedBy('runs') runId!: string;
  @ContentColumn(attachmentField) sealedData!: Buffer | null;
}
