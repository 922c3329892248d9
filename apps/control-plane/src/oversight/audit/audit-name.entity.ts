import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';

/**
 * The different names that records hold, which a search reads in their place. Nothing here is unique,
 * so no writer waits for another: a name that two add at once is there twice.
 */
@Entity('audit_names')
@Index(['tag'])
@Index(['orgId', 'at'])
@Index(['userId'], { where: 'user_id IS NOT NULL' })
export class AuditNameEntity {
  @PrimaryGeneratedColumn('increment', { type: 'bigint' }) id!: number;
  @Column('uuid') orgId!: string;
  @Column('uuid', { nullable: true }) projectId!: string | null;
  /** Whose name it is, if `field` is `actor`. */
  @Column('uuid', { nullable: true }) userId!: string | null;
  @Column('bigint') tag!: number;
  /** The time of a record that has it. No record that has it is more than a day newer. */
  @Column('timestamptz') at!: Date;
  /** A column of `audit_records`. */
  @Column('text') field!: string;
  @Column('text') value!: string;
}
