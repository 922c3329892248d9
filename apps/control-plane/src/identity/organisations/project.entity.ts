import { Column, Entity, Index, PrimaryGeneratedColumn, Unique } from 'typeorm';
import { CreatedAt, OptionalTime, OwnedBy } from '../../platform/database/columns.ts';

@Entity('projects')
@Unique(['orgId', 'slug'])
export class ProjectEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @OwnedBy('organisations') orgId!: string;
  @Column('text') slug!: string;
  @OptionalTime() suspendedAt!: Date | null;
  @CreatedAt() createdAt!: Date;
}

@Entity('project_admins')
export class ProjectAdminEntity {
  @OwnedBy('projects', { primary: true }) projectId!: string;
  @Index() @OwnedBy('users', { primary: true }) userId!: string;
  @Column('uuid') orgId!: string;
}
