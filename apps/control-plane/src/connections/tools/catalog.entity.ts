import { Column, Entity } from 'typeorm';
import type { Listing } from '#drivers';
import { OptionalText, OwnedBy } from '../../platform/database/columns.ts';

@Entity('catalogs')
export class CatalogEntity {
  @OwnedBy('resources', { primary: true }) connectorId!: string;
  @Column('uuid') orgId!: string;
  /** Rises whenever the same listing would give another tool set. */
  @Column('integer') revision!: number;
  /** The server's instructions that were accepted last, which a reviewer compares with. */
  @OptionalText() acceptedInstructions!: string | null;
}

export type ListingFacts = Omit<Listing, 'tools' | 'instructions' | 'outdated'>;

/** A listing's content by its hash, so that users who are offered the same share one row. */
@Entity('listing_contents')
export class ListingContentEntity {
  @OwnedBy('resources', { primary: true }) connectorId!: string;
  @Column('text', { primary: true }) hash!: string;
  @Column('uuid') orgId!: string;
  /** The hashes of its tools' definitions. */
  @Column('text', { array: true }) definitions!: string[];
  @Column('json') facts!: ListingFacts;
  @OptionalText() instructions!: string | null;
  /** By an admin, or by arriving while the connector had no `review_changes`. */
  @Column('boolean', { default: false }) instructionsAccepted!: boolean;
}
