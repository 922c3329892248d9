import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import { CreatedAt, OwnedBy } from '../database/columns.ts';

@Entity('memories')
@Index(['userId', 'projectId'])
export class MemoryEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @Index() @OwnedBy('projects') projectId!: string;
  @OwnedBy('users') userId!: string;
  @Column('text') text!: string;
  @CreatedAt() createdAt!: Date;
}
