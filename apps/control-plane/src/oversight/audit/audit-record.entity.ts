import { Column, Entity, Index, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import { OptionalText } from '../../platform/database/columns.ts';

export const auditTypes = ['call', 'model', 'sampling', 'connection', 'admin', 'approval'] as const;
export type AuditType = (typeof auditTypes)[number];

/** How records and lists name a row of `users`. */
export const userLabel = 'coalesce(users.email, users.external_user_id, users.kind)';

/**
 * No foreign keys: a record outlives the person and the connector that it names. An index without
 * `at` stores each value once for many rows, which takes a tenth of the room.
 */
@Entity('audit_records')
@Index(['projectId', 'at'])
@Index(['userId', 'at'])
@Index(['orgId', 'target'])
@Index(['orgId', 'agent'])
@Index(['orgId', 'connector'], { where: 'connector IS NOT NULL' })
@Index(['orgId', 'customer'], { where: 'customer IS NOT NULL' })
@Index(['orgId', 'client'], { where: 'client IS NOT NULL' })
@Index(['orgId', 'actor'])
@Index(['orgId', 'type', 'at'], { where: "type <> 'call'" })
@Index(['orgId', 'outcome', 'at'], { where: "outcome <> 'ok'" })
@Index(['orgId', 'decision', 'at'], { where: "decision <> 'allow'" })
@Index(['orgId', 'action'], { where: 'action IS NOT NULL' })
@Index(['orgId', 'account'], { where: 'account IS NOT NULL' })
@Index(['orgId', 'approvedBy'], { where: 'approved_by IS NOT NULL' })
@Index(['callId'], { where: 'call_id IS NOT NULL' })
@Index(['runId'], { where: 'run_id IS NOT NULL' })
export class AuditRecordEntity {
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
  @OptionalText() requestId!: string | null;
  /** JSON text. */
  @OptionalText() detail!: string | null;
}

/** Records that a runtime has committed, and that are not yet filed in `audit_records`. */
@Entity('audit_batches')
export class AuditBatchEntity {
  @PrimaryGeneratedColumn('increment', { type: 'bigint' }) id!: number;
  /** JSON text of rows of `audit_records`. */
  @Column('text') records!: string;
  /** The same for `audit_arguments`, so they are sealed here too. */
  @OptionalText() arguments!: string | null;
}
