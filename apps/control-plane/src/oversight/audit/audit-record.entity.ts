import { Column, Entity, Index, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import { OptionalText } from '../../platform/database/columns.ts';

export const auditTypes = ['call', 'model', 'sampling', 'connection', 'admin', 'approval'] as const;
export type AuditType = (typeof auditTypes)[number];

/** How records and lists name a row of `users`. */
export const userLabel = 'coalesce(users.email, users.external_user_id, users.kind)';

/** No foreign keys: a record outlives the person and the connector that it names. */
abstract class AuditColumns {
  @PrimaryColumn('uuid') orgId!: string;
  @PrimaryColumn('timestamptz', { precision: 3 }) at!: Date;
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { nullable: true }) projectId!: string | null;
  @Column('uuid', { nullable: true }) userId!: string | null;
  @Column('uuid', { nullable: true }) runId!: string | null;
  @Column('integer', { nullable: true }) durationMs!: number | null;
  @Column('integer', { nullable: true }) inputTokens!: number | null;
  @Column('integer', { nullable: true }) outputTokens!: number | null;
  @Column('integer', { nullable: true }) cachedInputTokens!: number | null;
  @Column('integer', { nullable: true }) cacheWriteTokens!: number | null;
  @Column('double precision', { nullable: true }) cost!: number | null;
  @OptionalText() providerModel!: string | null;
  @Column('text') type!: AuditType;
  /** Who it was, as they were known then. */
  @OptionalText() actor!: string | null;
  @OptionalText() customer!: string | null;
  @OptionalText() action!: string | null;
  @OptionalText() agent!: string | null;
  @OptionalText() door!: string | null;
  @OptionalText() client!: string | null;
  @OptionalText() connector!: string | null;
  @Column('uuid', { nullable: true }) accountId!: string | null;
  @OptionalText() account!: string | null;
  @Column('uuid', { nullable: true }) callId!: string | null;
  @Column('text') target!: string;
  @OptionalText() decision!: string | null;
  @OptionalText() rule!: string | null;
  /** Named as `actor` is, with commas between. In a batch it holds their ids. */
  @OptionalText() approvedBy!: string | null;
  @Column('text') outcome!: string;
  /** JSON text. */
  @OptionalText() detail!: string | null;
}

/** Partitioned, as `AuditWeekStore` describes. Its migrations make the index on `tags`. */
@Entity('audit_records')
@Index('audit_records_tags', { synchronize: false })
@Index(['callId'], { where: 'call_id IS NOT NULL' })
export class AuditRecordEntity extends AuditColumns {
  /** The request's id, if that is 32 hex digits, as Gangway's own are. */
  @Column('uuid', { nullable: true }) traceId!: string | null;
  @OptionalText() otherRequestId!: string | null;
}

/** The table of 0.1.0, which `AuditMoveStore` empties. A new column must be added to it by hand. */
@Entity('audit_unmoved', { synchronize: false })
export class UnmovedAuditRecordEntity extends AuditColumns {
  @OptionalText() requestId!: string | null;
  /** Whether `spend` counts it already. */
  @Column('boolean') inSpend!: boolean;
}

/** Records that a runtime has committed, and that are not yet filed in `audit_records`. */
@Entity('audit_batches')
export class AuditBatchEntity {
  @PrimaryGeneratedColumn('increment', { type: 'bigint' }) id!: number;
  /** JSON text of rows of `audit_unmoved`, whose form 0.1.0 wrote too. */
  @Column('text') records!: string;
  /** The same for `audit_arguments`, so they are sealed here too. */
  @OptionalText() arguments!: string | null;
}
