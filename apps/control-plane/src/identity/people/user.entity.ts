import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import type { UserKind } from '#contracts';
import { CreatedAt, OptionalText, OptionalTime, OwnedBy } from '../../platform/database/columns.ts';

@Entity('users')
@Index(['orgId', 'kind', 'email'], { unique: true })
@Index(['projectId', 'customerId', 'externalUserId'], { unique: true })
@Index(['createdAt'], { where: "kind = 'anonymous'" })
@Index(['orgId', 'ssoSubject', 'ssoIssuer'], { unique: true, where: 'sso_subject IS NOT NULL' })
export class UserEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @OwnedBy('organisations') orgId!: string;
  @Column('text') kind!: UserKind;
  /** Lower case. Members and mock users have one; an embedded user's is in each token. */
  @OptionalText() email!: string | null;
  @OptionalText() name!: string | null;
  @Column('boolean', { default: false }) orgAdmin!: boolean;
  @Column('boolean', { default: true }) aiAccess!: boolean;
  /** What policies read. For a member, it is the next three together. */
  @Column('text', { array: true, default: '{}' }) groups!: string[];
  @Column('text', { array: true, default: '{}' }) assignedGroups!: string[];
  @Column('text', { array: true, default: '{}' }) providerGroups!: string[];
  @Column('text', { array: true, default: '{}' }) directoryGroups!: string[];
  /** Custom attributes. A mock user's `admin` is here too, as it confers no role. */
  @Column('simple-json', { default: '{}' }) attributes!: object;
  /** Embedded and anonymous users belong to one project. */
  @OwnedBy('projects', { nullable: true }) projectId!: string | null;
  /** Empty for an embedded user with no customer, so that the unique index covers them. */
  @Column('text', { default: '' }) customerId!: string;
  @OptionalText() externalUserId!: string | null;
  /** A member who has yet to sign in. */
  @Column('boolean', { default: false }) invited!: boolean;
  /** A member has a password or an identity at the provider, never both. */
  @Column('text', { nullable: true, select: false }) passwordHash!: string | null;
  @OptionalText() ssoIssuer!: string | null;
  @OptionalText() ssoSubject!: string | null;
  @OptionalTime() signedInAt!: Date | null;
  /** With single sign-on: when their sessions and personal tokens lapse. */
  @OptionalTime() signInDueAt!: Date | null;
  @OptionalTime() suspendedAt!: Date | null;
  @CreatedAt() createdAt!: Date;
}
