import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import { OptionalText, OwnedBy } from '../../platform/database/columns.ts';
import type { Subject } from '../../platform/permissions/principal.ts';

/** A link at which a card is answered. It is spent with that answer, and deleted with the card. */
@Entity('approval_links')
export class ApprovalLinkEntity {
  @PrimaryColumn('text') secretHash!: string;
  @Index() @OwnedBy('cards') cardId!: string;
  /** Who answers. */
  @Column('simple-json') subject!: Subject;
  @OptionalText() returnUrl!: string | null;
  @Column('timestamptz') expiresAt!: Date;
}
