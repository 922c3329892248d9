import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import { CreatedAt, OwnedBy } from '../database/columns.ts';

@Entity('sessions')
export class SessionEntity {
  @PrimaryColumn('text') tokenHash!: string;
  @Column('uuid') orgId!: string;
  @Index() @OwnedBy('users') userId!: string;
  @Column('timestamptz') expiresAt!: Date;
  @CreatedAt() createdAt!: Date;
}
