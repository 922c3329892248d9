import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { CreatedAt, OptionalTime } from '../../platform/database/columns.ts';

@Entity('organisations')
export class OrganisationEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('text', { unique: true }) slug!: string;
  @Column('text') name!: string;
  /** The ids and hosts of the MCP clients that may sign in. Null is any. */
  @Column('text', { array: true, nullable: true }) allowedClients!: string[] | null;
  @OptionalTime() suspendedAt!: Date | null;
  @CreatedAt() createdAt!: Date;
}
