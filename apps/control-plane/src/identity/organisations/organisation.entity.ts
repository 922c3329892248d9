import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { CreatedAt, OptionalTime } from '../../platform/database/columns.ts';

@Entity('organisations')
export class OrganisationEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('text', { unique: true }) slug!: string;
  @Column('text') name!: string;
  @OptionalTime() suspendedAt!: Date | null;
  @CreatedAt() createdAt!: Date;
}
