import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('claims')
export class ClaimEntity {
  /** The work that is claimed, such as `refresh:<grant id>`. */
  @PrimaryColumn('text') key!: string;
  @Column('uuid', { nullable: true }) orgId!: string | null;
  /** The node that holds it. */
  @Column('text') owner!: string;
  /** Never used twice, not even for another key, so an old holder can never pass for a new one. */
  @Column({ type: 'bigint', generated: 'increment' }) version!: number;
  @Column('timestamptz') expiresAt!: Date;
}
