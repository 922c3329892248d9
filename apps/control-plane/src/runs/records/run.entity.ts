import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { RunKind, RunStatus } from '#contracts';
import { OptionalText, OwnedBy } from '../../platform/database/columns.ts';
import {
  ContentColumn,
  type ContentField,
  DigestColumn,
} from '../../platform/keys/content-column.ts';

export const inputField: ContentField = {
  name: 'run.input',
  table: 'runs',
  column: 'input',
  row: 'id',
};

export const journalField: ContentField = {
  name: 'run.journal',
  table: 'run_writes',
  column: 'entries',
  row: `run_id || '/' || seq`,
  ownerJoin: 'JOIN runs ON runs.id = run_id',
};

/** Why a run's journal cannot be trusted to hold every call that it made. */
export type RunFault = 'damaged' | 'restored' | 'abandoned';

/** No index holds a column that every write changes, so a write touches no index. */
@Entity('runs')
@Index(['conversationId', 'turn'], { unique: true, where: 'conversation_id IS NOT NULL' })
@Index(['conversationId', 'key'], { unique: true, where: 'conversation_id IS NOT NULL' })
@Index(['userId', 'projectId', 'kind', 'key'], { unique: true, where: "kind <> 'turn'" })
@Index(['userId'])
@Index(['projectId', 'kind', 'createdAt'])
@Index(['kind', 'createdAt'], { where: "kind <> 'turn'" })
@Index(['kind', 'userId'], { where: "kind <> 'turn' AND status IN ('running', 'waiting')" })
@Index(['orgId'], { where: "unattended AND status IN ('running', 'waiting')" })
export class RunEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @OwnedBy('projects') projectId!: string;
  @OwnedBy('users') userId!: string;
  @OwnedBy('conversations', { nullable: true }) conversationId!: string | null;
  /** Its place among the turns of all the conversation's branches, from 0. */
  @Column('integer', { nullable: true }) turn!: number | null;
  /** The place of the turn that it follows, or -1 for none. Null means the place before its own. */
  @Column('integer', { nullable: true }) parent!: number | null;
  /** The place of the turn that it was asked to replace. */
  @Column('integer', { nullable: true }) replaces!: number | null;
  /** The message id that it was posted under, if an earlier version has that as its key. */
  @OptionalText() postedAs!: string | null;
  @Column('text') kind!: RunKind;
  @Column('text') name!: string;
  @DigestColumn('runs') key!: string;
  @Column('text', { default: 'running' }) status!: RunStatus;
  @Column('boolean', { default: false }) stopRequested!: boolean;
  /** JSON text of the `Subject` that the run's tokens stand for. A runtime that ends the run empties it. */
  @Column('text') subject!: string;
  @ContentColumn(inputField) sealedInput!: Buffer | null;
  @OptionalText() fault!: RunFault | null;
  @Column('integer', { default: 0 }) writes!: number;
  /** How often it was taken up since a runtime last gave it back in good order. */
  @Column('integer', { default: 0 }) takeovers!: number;
  /** Characters of input and journal. */
  @Column('bigint') length!: number;
  @Column({ type: 'timestamptz', precision: 3, default: () => 'now()' }) createdAt!: Date;
  @Column('timestamptz', { default: () => 'now()' }) updatedAt!: Date;
  /** Whether it has waited for approvers. A turn then goes on by itself, as a flow run does. */
  @Column('boolean', { default: false }) unattended!: boolean;
  /** While it waits for a card that lasts long, no retention deletes it before this. */
  @Column('timestamptz', { nullable: true }) keptUntil!: Date | null;
  /** When the feed last offered this run. */
  @Column('timestamptz', { nullable: true }) offeredAt!: Date | null;
}

/** A journal is the sum of its writes, so that appending never copies what came before. */
@Entity('run_writes')
export class RunWriteEntity {
  @OwnedBy('runs', { primary: true }) runId!: string;
  @PrimaryColumn('integer') seq!: number;
  /** The claim that it was made under, which tells a retry from another runtime's write. */
  @Column('bigint') version!: number;
  /** JSON text of an array's items, without the brackets. */
  @ContentColumn(journalField) sealedEntries!: Buffer | null;
}
