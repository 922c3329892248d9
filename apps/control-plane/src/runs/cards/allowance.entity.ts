import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import { CreatedAt, OptionalText, OwnedBy } from '../../platform/database/columns.ts';

/** An approval that lasts. The columns from `connector` to `version` are its `AllowanceTerms`. */
@Entity('allowances')
@Index(['projectId', 'connector'])
export class AllowanceEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @OwnedBy('projects') projectId!: string;
  @Index() @OwnedBy('users') userId!: string;
  /** Limits it to this flow run, or to this turn's conversation, and ends it with them. */
  @Index() @OwnedBy('runs', { nullable: true }) runId!: string | null;
  @Column('uuid', { nullable: true }) accountId!: string | null;
  @OptionalText() connector!: string | null;
  @OptionalText() path!: string | null;
  @OptionalText() source!: string | null;
  @Column('text') version!: string;
  @CreatedAt() createdAt!: Date;
}
