import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import { CreatedAt, OptionalTime } from '../../platform/database/columns.ts';

/** One secret of a named credential. During a rotation the name has several. */
@Entity('runtime_credentials')
@Index(['name'], { unique: true, where: 'expires_at IS NULL' })
export class RuntimeCredentialEntity {
  @PrimaryColumn('text') tokenHash!: string;
  @Column('text') name!: string;
  /** Null serves every organisation. */
  @Column('uuid', { array: true, nullable: true }) orgIds!: string[] | null;
  /** Set once a newer secret has replaced this one. */
  @OptionalTime() expiresAt!: Date | null;
  @CreatedAt() createdAt!: Date;
}
