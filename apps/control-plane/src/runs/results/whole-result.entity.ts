import { Entity, PrimaryColumn } from 'typeorm';
import { OwnedBy } from '../../platform/database/columns.ts';
import { ContentColumn, type ContentField } from '../../platform/keys/content-column.ts';

export const wholeResultField: ContentField = {
  name: 'result.text',
  table: 'whole_results',
  column: 'text',
  row: `run_id || '/' || position`,
  ownerJoin: 'JOIN runs ON runs.id = run_id',
};

@Entity('whole_results')
export class WholeResultEntity {
  @OwnedBy('runs', { primary: true }) runId!: string;
  @PrimaryColumn('text') position!: string;
  @ContentColumn(wholeResultField) sealedText!: Buffer | null;
}
