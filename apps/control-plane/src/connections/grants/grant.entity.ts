import { Column, Entity, ForeignKey, Index, PrimaryColumn, Unique } from 'typeorm';
import type { GrantState } from '#contracts';
import type { Sealed } from '#crypto';
import { CreatedAt, OptionalText, OptionalTime, OwnedBy } from '../../platform/database/columns.ts';
import { SealedColumn } from '../../platform/keys/sealed-column.ts';

export const tokensField = 'grant.tokens';

/** An account's tokens. A new consent makes a new row, so no refresh of the old one can touch it. */
@Entity('grants')
@Unique(['connectorId', 'accountId'])
@Index(['userId'])
@Index(['connectedBy'])
@Index(['registrationId'])
@Index(['sweepAt'], { where: 'sweep_at IS NOT NULL' })
export class GrantEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @Column('uuid') projectId!: string;
  @OwnedBy('resources') connectorId!: string;
  /** Null for an account that everyone shares. */
  @OwnedBy('users', { nullable: true }) userId!: string | null;
  /** See `Account`. Renaming the column would stop an older node from storing a refreshed token. */
  @Column('uuid', { name: 'holder_id' }) accountId!: string;
  @OwnedBy('registrations') registrationId!: string;
  /** Rises when the tokens change. Re-sealing leaves it alone. */
  @Column('integer', { default: 0 }) version!: number;
  @Column('text') state!: GrantState;
  /** Null once the grant has ended. */
  @SealedColumn(tokensField, { nullable: true }) tokens!: Sealed | null;
  @Column('boolean') renewable!: boolean;
  /** The account's name, where the provider reveals it. */
  @OptionalText() account!: string | null;
  /** Tells which account it is at the provider, where that can be told. */
  @OptionalText() subject!: string | null;
  /** Its owner's name for it. This and the next two pass from each grant to the next. */
  @OptionalText() name!: string | null;
  /** When its first grant was given. Null if this is that grant. */
  @OptionalTime() addedAt!: Date | null;
  /** The account that was chosen last is the default. */
  @OptionalTime() chosenAt!: Date | null;
  @Column('text', { array: true, default: '{}' }) scopes!: string[];
  @Column('text', { array: true, default: '{}' }) requestedScopes!: string[];
  /** What the server has said is missing, for the next consent to ask for. */
  @Column('text', { array: true, default: '{}' }) wantedScopes!: string[];
  /** Both are null when the access token's life is unknown. */
  @OptionalTime() refreshAt!: Date | null;
  @OptionalTime() usableUntil!: Date | null;
  /** When the background refresh next looks at this grant. */
  @OptionalTime() sweepAt!: Date | null;
  /** Refreshes that have failed in a row, when to try again, and why the last one failed. */
  @Column('integer', { default: 0 }) failures!: number;
  @OptionalTime() retryAt!: Date | null;
  @OptionalText() problem!: string | null;
  /** Who consented. A shared grant outlives them. */
  @Column('uuid', { nullable: true })
  @ForeignKey('users', { onDelete: 'SET NULL' })
  connectedBy!: string | null;
  @CreatedAt() usedAt!: Date;
  @CreatedAt() connectedAt!: Date;
}
