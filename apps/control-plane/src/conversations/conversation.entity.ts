import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import { OwnedBy } from '../database/columns.ts';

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
  @Column('text') title!: string;
  /** The agent of the newest turn. */
  @Column('text') agent!: string;
  @Column('integer') turns!: number;
  /** When the newest turn began. */
  @Column({ type: 'timestamptz', precision: 3, default: () => 'now()' }) updatedAt!: Date;
}
