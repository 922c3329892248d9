import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import { CreatedAt, OwnedBy } from '../../platform/database/columns.ts';
import { ContentColumn, type ContentField } from '../../platform/keys/content-column.ts';

export const memoryField: ContentField = {
  name: 'memory.text',
  table: 'memories',
  column: 'text',
  row: 'id',
};

@Entity('memories')
@Index(['userId', 'projectId'])
export class MemoryEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @Index() @OwnedBy('projects') projectId!: string;
  @OwnedBy('users') userId!: string;
  @ContentColumn(memoryField) sealedText!: Buffer | null;
  @CreatedAt() createdAt!: Date;
}
