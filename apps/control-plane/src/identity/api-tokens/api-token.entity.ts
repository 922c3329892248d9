import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import { CreatedAt, OptionalText, OptionalTime, OwnedBy } from '../../platform/database/columns.ts';
import type { ApiScope } from '../../platform/permissions/actor.ts';

/** A personal token, which has a user, or a service token, which has none. */
@Entity('api_tokens')
export class ApiTokenEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Index() @OwnedBy('organisations') orgId!: string;
  /** Without one, the token covers the organisation. */
  @OwnedBy('projects', { nullable: true }) projectId!: string | null;
  @Index() @OwnedBy('users', { nullable: true }) userId!: string | null;
  @Column('text') name!: string;
  @Column('text', { unique: true }) tokenHash!: string;
  @Column('text', { array: true }) scopes!: ApiScope[];
  @OptionalTime() expiresAt!: Date | null;
  @OptionalTime() lastUsedAt!: Date | null;
  @OptionalText() createdBy!: string | null;
  @CreatedAt() createdAt!: Date;
}
