import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import type { RuntimeScope } from '#contracts';
import { CreatedAt, OptionalText, OptionalTime, OwnedBy } from '../../platform/database/columns.ts';

/** `admin` opens GraphQL, `tokens` vouches for embedded users, and the rest open a runtime. */
export type ApiScope = 'admin' | 'tokens' | RuntimeScope;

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
