import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import { OwnedBy } from '../../platform/database/columns.ts';
import { ContentColumn, type ContentField } from '../../platform/keys/content-column.ts';

export const titleField: ContentField = {
  name: 'conversation.title',
  table: 'conversations',
  column: 'title',
  row: 'client_id',
};

@Entity('conversations')
@Index(['userId', 'projectId', 'clientId'], { unique: true })
@Index(['userId', 'projectId', 'updatedAt'])
@Index(['projectId', 'updatedAt'])
export class ConversationEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @OwnedBy('projects') projectId!: string;
  @OwnedBy('users') userId!: string;
  /** The id that the API shows. The client chose it, so it is unique for its user alone. */
  @Column('text') clientId!: string;
  @ContentColumn(titleField) sealedTitle!: Buffer | null;
  /** The agent of the newest turn. */
  @Column('text') agent!: string;
  @Column('integer') turns!: number;
  @Column('boolean', { default: false }) pinned!: boolean;
  /** Keyed hashes of the title's words. Null until a search has read the present title. */
  @Column('bigint', { array: true, nullable: true }) titleWords!: number[] | null;
  /** The same of the first `indexedTurns` turns, the last of which had `indexedWrites` then. */
  @Column('bigint', { array: true, nullable: true }) words!: number[] | null;
  @Column('integer', { default: 0 }) indexedTurns!: number;
  @Column('integer', { default: 0 }) indexedWrites!: number;
  /** When the newest turn began. Null once it is deleted, which keeps it out of every range of times. */
  @Column({ type: 'timestamptz', precision: 3, default: () => 'now()', nullable: true })
  updatedAt!: Date | null;
}
