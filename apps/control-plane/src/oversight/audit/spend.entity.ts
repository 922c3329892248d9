import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

/** Sums of model steps by all four of customer, user, agent and model, so that any two can be crossed. */
@Entity('spend')
@Index(['orgId', 'day'])
export class SpendEntity {
  @PrimaryColumn('uuid') projectId!: string;
  /** In UTC days since 1970. */
  @PrimaryColumn('integer') day!: number;
  @PrimaryColumn('uuid') userId!: string;
  /** A digest of the next three, which together can be too long for an index. */
  @PrimaryColumn('uuid') names!: string;
  @Column('text') customer!: string;
  @Column('text') agent!: string;
  @Column('text') model!: string;
  @Column('uuid') orgId!: string;
  @Column('double precision') modelSteps!: number;
  @Column('double precision') unpricedSteps!: number;
  @Column('double precision') inputTokens!: number;
  @Column('double precision') cachedInputTokens!: number;
  @Column('double precision') cacheWriteTokens!: number;
  @Column('double precision') outputTokens!: number;
  @Column('double precision') cost!: number;
}
