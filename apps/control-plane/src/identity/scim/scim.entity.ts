import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import { CreatedAt, OptionalText, OptionalTime, OwnedBy } from '../../platform/database/columns.ts';

/** What a directory has said of a member. One that it has never written has no row. */
@Entity('scim_users')
@Index(['orgId', 'userName'], { unique: true })
@Index(['orgId', 'externalId'])
export class ScimUserEntity {
  @OwnedBy('users', { primary: true }) userId!: string;
  @OwnedBy('organisations') orgId!: string;
  /** Lower case. */
  @Column('text') userName!: string;
  @OptionalText() externalId!: string | null;
  /** Lower case. Each address is here alone, and behind its type. */
  @Column('text', { array: true }) emails!: string[];
  @Column('simple-json') document!: object;
  /** Set while they are inactive there. It equals their `suspended_at` if the directory caused that. */
  @OptionalTime() deactivatedAt!: Date | null;
  @CreatedAt() updatedAt!: Date;
}

/** A directory's group. Its members are those with its name in `users.directory_groups`. */
@Entity('scim_groups')
@Index(['orgId', 'name'], { unique: true })
export class ScimGroupEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @OwnedBy('organisations') orgId!: string;
  @Column('text') name!: string;
  @OptionalText() externalId!: string | null;
  @CreatedAt() createdAt!: Date;
  @CreatedAt() updatedAt!: Date;
}
