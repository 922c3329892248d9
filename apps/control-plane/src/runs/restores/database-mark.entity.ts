import { Column, Entity, PrimaryColumn } from 'typeorm';
import { OptionalTime } from '../../platform/database/columns.ts';

/** One row, which says where the data last lived. A backup or a replica carries it elsewhere. */
@Entity('database_mark')
export class DatabaseMarkEntity {
  @PrimaryColumn('boolean') id!: boolean;
  @Column('text') home!: string;
  @Column('timestamptz') serverStartedAt!: Date;
  @Column('timestamptz') seenAt!: Date;
  /** When the data was last found in another home. */
  @OptionalTime() restoredAt!: Date | null;
}
