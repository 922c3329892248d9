import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { Sealed } from '#crypto';
import { CreatedAt, OwnedBy } from '../../platform/database/columns.ts';
import { SealedColumn } from '../../platform/keys/sealed-column.ts';
import type { SsoTestOutcome } from './sign-in.types.ts';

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

/** Settings that an admin is testing. They sign nobody in. */
@Entity('sso_trials')
export class SsoTrialEntity implements SsoProviderEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @Index({ unique: true }) @OwnedBy('users') userId!: string;
  @Column('text') issuer!: string;
  @Column('text') clientId!: string;
  @SealedColumn(clientSecretField) clientSecret!: Sealed;
  @Column('text', { array: true }) scopes!: string[];
  @Column('text', { array: true }) domains!: string[];
  @Column('text') groupsClaim!: string;
  @Column('integer') signInHours!: number;
  @Column('jsonb', { nullable: true }) outcome!: SsoTestOutcome | null;
  @CreatedAt() createdAt!: Date;
}
