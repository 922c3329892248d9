import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Change } from '#contracts/internal';
import { CreatedAt } from '../database/columns.ts';

@Entity('changes')
export class ChangeEntity {
  @PrimaryColumn('bigint') seq!: number;
  @Column('jsonb') change!: Change;
  @CreatedAt() createdAt!: Date;
}

/** One row. Its lock is held from numbering to commit, so numbers follow commit order. */
@Entity('change_counter')
export class ChangeCounterEntity {
  @PrimaryColumn('boolean') id!: boolean;
  @Column('bigint') seq!: number;
}
