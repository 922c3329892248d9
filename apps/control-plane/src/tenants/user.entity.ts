import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import type { UserKind } from '#contracts';
import { CreatedAt, OptionalText, OptionalTime, OwnedBy } from '../database/columns.ts';

@Entity('users')
@Index(['orgId', 'kind', 'email'], { unique: true })
@Index(['projectId', 'customerId', 'externalUserId'], { unique: true })
@Index(['createdAt'], { where: "kind = 'anonymous'" })
export class UserEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @OwnedBy('organisations') orgId!: string;
  @Column('text') kind!: UserKind;
  /** Lower case. Members and mock users have one; an embedded user's is in each token. */
  @OptionalText() email!: string | null;
  @OptionalText() name!: string | null;
  @Column('boolean', { default: false }) orgAdmin!: boolean;
  @Column('boolean', { default: true }) aiAccess!: boolean;
  @Column('text', { array: true, default: '{}' }) groups!: string[];
  /** Custom attributes. A mock user's `admin` is here too, as it confers no role. */
  @Column('simple-json', { default: '{}' }) attributes!: object;
  /** Embedded and anonymous users belong to one project. */
  @OwnedBy('projects', { nullable: true }) projectId!: string | null;
  /** Empty for an embedded user with no customer, so that the unique index covers them. */
  @Column('text', { default: '' }) customerId!: string;
  @OptionalText() externalUserId!: string | null;
  @OptionalTime() suspendedAt!: Date | null;
  @CreatedAt() createdAt!: Date;
}
