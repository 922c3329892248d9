import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import { OptionalText } from '../database/columns.ts';

export type AuditType = 'call' | 'model' | 'admin' | 'connection';

/** No foreign keys: a record outlives the person and the connector that it names. */
@Entity('audit_records')
@Index(['orgId', 'at'])
export class AuditRecordEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('timestamptz', { precision: 3 }) at!: Date;
  @Column('uuid') orgId!: string;
  @Column('uuid', { nullable: true }) projectId!: string | null;
  @Column('uuid', { nullable: true }) userId!: string | null;
  @Column('text') type!: AuditType;
  @OptionalText() actor!: string | null;
  @OptionalText() action!: string | null;
  @OptionalText() connector!: string | null;
  @Column('text') target!: string;
  @Column('text') outcome!: string;
  /** JSON text. */
  @OptionalText() detail!: string | null;
}
