import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { Sealed } from '#crypto';
import { OwnedBy } from '../../platform/database/columns.ts';
import { SealedColumn } from '../../platform/keys/sealed-column.ts';

/** An invitation or a password reset. A member has at most one. */
@Entity('sign_in_links')
export class SignInLinkEntity {
  @OwnedBy('users', { primary: true }) userId!: string;
  @Column('uuid') orgId!: string;
  @Column('text', { unique: true }) tokenHash!: string;
  /** The admin has seen the link, so it must not outlast their role. */
  @Index() @OwnedBy('users', { nullable: true }) issuedBy!: string | null;
  @Column('timestamptz') expiresAt!: Date;
}

/** Recent attempts. The key is a hash, so the table names no tenant, person or address. */
@Entity('sign_in_attempts')
export class SignInAttemptsEntity {
  @PrimaryColumn('text') key!: string;
  @Column('integer') count!: number;
  @Column('timestamptz') resetsAt!: Date;
}

export const clientSecretField = 'sso.client_secret';

@Entity('sso_providers')
export class SsoProviderEntity {
  @PrimaryColumn('uuid') id!: string;
  @Index({ unique: true }) @OwnedBy('organisations') orgId!: string;
  @Column('text') issuer!: string;
  @Column('text') clientId!: string;
  @SealedColumn(clientSecretField) clientSecret!: Sealed;
  @Column('text', { array: true }) scopes!: string[];
  @Column('text', { array: true }) domains!: string[];
  @Column('text') groupsClaim!: string;
  @Column('integer') signInHours!: number;
}
