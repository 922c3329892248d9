import { Column, Entity, PrimaryGeneratedColumn, Unique } from 'typeorm';
import type { Sealed } from '#crypto';
import { CreatedAt, OwnedBy } from '../../platform/database/columns.ts';
import { SealedColumn } from '../../platform/keys/sealed-column.ts';

export const variableField = 'variable.value';

@Entity('variables')
@Unique(['projectId', 'name'])
export class VariableEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @OwnedBy('projects') projectId!: string;
  @Column('text') name!: string;
  @SealedColumn(variableField) value!: Sealed;
  @CreatedAt() updatedAt!: Date;
}
