import { Column, Entity, Index, PrimaryGeneratedColumn, Unique } from 'typeorm';
import type { ListingFailure } from '#drivers';
import { CreatedAt, OptionalText, OptionalTime, OwnedBy } from '../../platform/database/columns.ts';

export interface StoredFailure extends Omit<ListingFailure, 'refusal'> {
  /** The server knows the account and refuses it, which connecting again will not mend. */
  forbidden: boolean;
}

/** What one identity last got from a connector's `tools/list`, and when to ask again. */
@Entity('listings')
@Unique(['connectorId', 'identity'])
@Index(['userId', 'projectId'])
@Index(['connectorId', 'contentHash'])
@Index(['connectorId', 'attemptedAt'])
@Index(['projectId'], { where: 'user_id IS NULL' })
@Index(['dueAt'], { where: 'user_id IS NULL' })
@Index(['listens'], { where: 'listens' })
export class ListingEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @Column('uuid') projectId!: string;
  @OwnedBy('resources') connectorId!: string;
  /** Null for a connector with one identity. */
  @OwnedBy('users', { nullable: true }) userId!: string | null;
  /** Which of the user's accounts it belongs to. In older rows it is null, for their first. */
  @Column('uuid', { nullable: true }) accountId!: string | null;
  /** Empty for one identity. Otherwise that account, with the attributes that the headers read. */
  @Column('text', { name: 'holder' }) identity!: string;
  /** When the user gave the consent that this was listed under. */
  @OptionalText() connectedAt!: string | null;
  /** Rises when the URL or credential changes, which voids a listing that is under way. */
  @Column('integer', { default: 0 }) generation!: number;
  @OptionalText() contentHash!: string | null;
  /** False until the present URL has been listed. */
  @Column('boolean', { default: false }) usable!: boolean;
  /** Why the last listing failed. */
  @Column('json', { nullable: true }) failure!: StoredFailure | null;
  @Column('integer', { default: 0 }) failures!: number;
  @OptionalTime() listedAt!: Date | null;
  @CreatedAt() attemptedAt!: Date;
  /** Null while the connector is disabled. */
  @OptionalTime() dueAt!: Date | null;
  /** Whether some node should hold a stream open for changes. */
  @Column('boolean', { default: false }) listens!: boolean;
  /** Why the listener stood down. */
  @OptionalText() declined!: string | null;
}
