import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Sealed } from '#crypto';
import { OwnedBy } from '../database/columns.ts';
import { SealedColumn } from './sealed-column.ts';

/** The master keys that content may be sealed under. There is too much of it to look at each start. */
@Entity('content_keys')
export class ContentKeyEntity {
  @PrimaryColumn('text') name!: string;
}

/** How far the conversion of one column has come. The row goes when it is done. */
@Entity('content_conversions')
export class ContentConversionEntity {
  @PrimaryColumn('text') name!: string;
  /** The primary key of the last row that is done. Empty at the start. */
  @Column('text', { array: true }) after!: string[];
}

export const digestKeyField = 'digest_key.key';

/** It is sealed under the master key and not derived from it, so that a rotation changes no digest. */
@Entity('digest_keys')
export class DigestKeyEntity {
  /** Its user's id. */
  @OwnedBy('users', { primary: true }) id!: string;
  @Column('uuid') orgId!: string;
  @SealedColumn(digestKeyField) key!: Sealed;
}
