import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { Sealed } from '#crypto';
import { OwnedBy } from '../../platform/database/columns.ts';
import { ContentColumn, type ContentField } from '../../platform/keys/content-column.ts';
import { SealedColumn } from '../../platform/keys/sealed-column.ts';

export const argumentsField: ContentField = {
  name: 'audit.arguments',
  table: 'audit_arguments',
  column: 'arguments',
  row: 'audit_arguments.id',
};

/** A call's arguments, under the key of its record. Unlike the record, they go when their user does. */
@Entity('audit_arguments')
@Index(['words'], { type: 'gin' })
export class AuditArgumentsEntity {
  @PrimaryColumn('uuid') orgId!: string;
  @PrimaryColumn('timestamptz', { precision: 3 }) at!: Date;
  @PrimaryColumn('uuid') id!: string;
  @Index() @OwnedBy('projects') projectId!: string;
  @Index() @OwnedBy('users') userId!: string;
  @ContentColumn(argumentsField) arguments!: Buffer | null;
  /** Keyed hashes, sorted so that they tell nothing of the words' order. */
  @Column('bigint', { array: true }) words!: number[];
}

export const auditKeyField = 'audit_key.key';

/** Hashes the words of an organisation's arguments. It is sealed, so a rotation changes no hash. */
@Entity('audit_keys')
export class AuditKeyEntity {
  /** Its organisation's id. */
  @OwnedBy('organisations', { primary: true }) id!: string;
  @Column('uuid') orgId!: string;
  @SealedColumn(auditKeyField) key!: Sealed;
}
