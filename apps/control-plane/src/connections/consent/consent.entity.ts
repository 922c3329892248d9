import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { Sealed } from '#crypto';
import { OptionalText, OwnedBy } from '../../platform/database/columns.ts';
import { SealedColumn } from '../../platform/keys/sealed-column.ts';
import type { Subject } from '../../platform/permissions/principal.ts';

export const verifierField = 'consent.verifier';
export const heldGrantField = 'consent.held_grant';

/**
 * `issued`: a ticket. `away`: the browser is at the provider. `returned`: the callback has come.
 * `held`: the grant waits for the host to confirm who finished.
 */
export type ConsentStep = 'issued' | 'away' | 'returned' | 'held' | 'connected' | 'failed';

/** One try at connecting an account. Its ticket, state, cookie and code are stored as hashes. */
@Entity('consents')
@Index(['connectorId', 'accountId'])
@Index(['userId'])
@Index(['expiresAt'])
export class ConsentEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @OwnedBy('resources') connectorId!: string;
  /** Who consents. */
  @OwnedBy('users') userId!: string;
  /** The account that it connects. */
  @Column('uuid', { name: 'holder_id' }) accountId!: string;
  @Column('simple-json') subject!: Subject;
  /** Asked for as an admin, who may connect a connector that is disabled or hidden from them. */
  @Column('boolean') asAdmin!: boolean;
  /** Its ticket travels in a link, and not to a popup, so nothing vouches for the browser. */
  @Column('boolean', { default: false }) byLink!: boolean;
  @OptionalText() returnUrl!: string | null;
  @Column('text', { nullable: true, unique: true }) codeHash!: string | null;
  @SealedColumn(heldGrantField, { nullable: true }) heldGrant!: Sealed | null;
  @Column('text') step!: ConsentStep;
  /** Why it failed. */
  @OptionalText() message!: string | null;
  @Column('text', { nullable: true, unique: true }) ticketHash!: string | null;
  @Column('text', { nullable: true, unique: true }) stateHash!: string | null;
  @OptionalText() cookieHash!: string | null;
  @Column('uuid', { nullable: true }) registrationId!: string | null;
  @SealedColumn(verifierField, { nullable: true }) verifier!: Sealed | null;
  @Column('text', { array: true, default: '{}' }) scopes!: string[];
  @Column('timestamptz') expiresAt!: Date;
}
