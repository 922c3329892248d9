import { Column, Entity, Generated, Index, PrimaryColumn } from 'typeorm';
import { CreatedAt, OptionalText, OwnedBy } from '../../platform/database/columns.ts';

@Entity('sessions')
export class SessionEntity {
  @PrimaryColumn('text') tokenHash!: string;
  /** What runtime tokens name. It stays when the same person signs in again and the cookie changes. */
  @Column('uuid', { unique: true }) @Generated('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @Index() @OwnedBy('users') userId!: string;
  /** For its member to know it by. */
  @OptionalText() browser!: string | null;
  @OptionalText() address!: string | null;
  @Column('timestamptz') expiresAt!: Date;
  @CreatedAt() createdAt!: Date;
}
