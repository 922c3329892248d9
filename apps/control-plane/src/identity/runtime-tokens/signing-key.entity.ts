import type { JWK } from 'jose';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Sealed } from '#crypto';
import { SealedColumn } from '../../platform/keys/sealed-column.ts';

export const privateKeyField = 'signing_key.private_key';

@Entity('signing_keys')
export class SigningKeyEntity {
  /** The `kid`. */
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('jsonb') publicKey!: JWK;
  @SealedColumn(privateKeyField) privateKey!: Sealed;
  @Column('timestamptz') signsFrom!: Date;
}
