import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

export const usageDimensions = ['connector', 'tool', 'model', 'customer', 'user'] as const;
export type UsageDimension = (typeof usageDimensions)[number];

/**
 * Sums of audit records over a span of time that starts at a multiple of its length. Each record
 * counts in spans of several lengths, so that any range of days is the sum of a few spans.
 * The present day is an exception: see `unspreadHours`.
 */
@Entity('usage')
@Index(['orgId', 'start'])
export class UsageEntity {
  @PrimaryColumn('uuid') projectId!: string;
  @PrimaryColumn('text') dimension!: UsageDimension | 'total';
  @PrimaryColumn('smallint') hours!: number;
  /** In hours since the epoch. */
  @PrimaryColumn('integer') start!: number;
  @PrimaryColumn({ type: 'text', collation: 'C' }) key!: string;
  @Column('uuid') orgId!: string;
  @Column('double precision') calls!: number;
  @Column('double precision') errors!: number;
  @Column('double precision') refusals!: number;
  @Column('double precision') totalMs!: number;
  @Column('double precision') maxMs!: number;
  @Column('double precision') modelSteps!: number;
  @Column('double precision') inputTokens!: number;
  @Column('double precision') outputTokens!: number;
  @Column('double precision', { default: 0 }) cachedInputTokens!: number;
  @Column('double precision', { default: 0 }) cacheWriteTokens!: number;
  @Column('double precision', { default: 0 }) cost!: number;
}
