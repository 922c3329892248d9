import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import type { CardRequest, CardState } from '#contracts';
import { OptionalText, OptionalTime, OwnedBy } from '../../platform/database/columns.ts';
import {
  ContentColumn,
  type ContentField,
  DigestColumn,
} from '../../platform/keys/content-column.ts';

const cardField = (column: string): ContentField => ({
  name: `card.${column}`,
  table: 'cards',
  column,
  row: 'id',
});
export const requestField = cardField('request');
export const answerField = cardField('content');

@Entity('cards')
@Index(['userId', 'projectId', 'fingerprint'], { unique: true, where: 'NOT spent' })
@Index(['projectId', 'connector'])
@Index(['expiresAt'], { where: 'run_id IS NULL' })
@Index(['projectId', 'expiresAt'], { where: 'awaits IS NOT NULL AND NOT spent' })
export class CardEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @OwnedBy('projects') projectId!: string;
  @Index() @OwnedBy('users') userId!: string;
  @Index() @OwnedBy('runs', { nullable: true }) runId!: string | null;
  /** Stands for the call that the card is about. */
  @DigestColumn('cards') fingerprint!: string;
  @Column('text') kind!: CardRequest['kind'];
  @OptionalText() connector!: string | null;
  /** The account that the call acts as. Null if the connector has none, and in cards of 0.1.0. */
  @Column('uuid', { nullable: true }) accountId!: string | null;
  /** JSON text of a `CardRequest`. */
  @ContentColumn(requestField) sealedRequest!: Buffer | null;
  /** As last written. The store also takes the clock into account. */
  @Column('text', { default: 'pending' }) state!: CardState;
  /** The ids of the `Approvers` who have yet to approve. Null if its own user decides. */
  @Column('text', { array: true, nullable: true }) awaits!: string[] | null;
  /** Whether its run must not go on by itself until the host has vouched for its user again. */
  @Column('boolean', { default: false }) awaitsHost!: boolean;
  /** JSON text of a question's form values, or of its approvers' decisions. */
  @ContentColumn(answerField) sealedContent!: Buffer | null;
  /** Whether its outcome has been handed to a call. That happens once. */
  @Column('boolean', { default: false }) spent!: boolean;
  /** Whether its run has been taken up since it stopped being pending. */
  @Column('boolean', { default: false }) noticed!: boolean;
  @OptionalTime() answeredAt!: Date | null;
  @Column('timestamptz') expiresAt!: Date;
}
