import { Column, Entity, ForeignKey, Index } from 'typeorm';
import { OwnedBy } from '../../platform/database/columns.ts';

/** While an organisation has this row, no password opens it. */
@Entity('sso_requirements')
export class SsoRequirementEntity {
  @OwnedBy('organisations', { primary: true }) orgId!: string;
  /** The hash of the recovery link's secret. */
  @Column('text', { unique: true }) tokenHash!: string;
  /** The admin who was shown that link. It works only while they are one. */
  @Index()
  @Column('uuid', { nullable: true })
  @ForeignKey('users', { onDelete: 'SET NULL' })
  holderId!: string | null;
}
