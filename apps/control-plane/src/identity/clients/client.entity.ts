import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import type { McpServerAddress } from '#contracts';
import { CreatedAt, OptionalText, OptionalTime, OwnedBy } from '../../platform/database/columns.ts';

/** A client that has registered itself. Anyone may, so it belongs to no organisation. */
@Entity('client_registrations')
@Index(['createdAt'], { where: 'used_at IS NULL' })
export class ClientRegistrationEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('text') name!: string;
  @Column('text', { array: true }) redirectUris!: string[];
  @OptionalText() secretHash!: string | null;
  /** When someone last allowed it. */
  @OptionalTime() usedAt!: Date | null;
  @CreatedAt() createdAt!: Date;
}

export interface ClientRequest {
  clientId: string;
  redirectUri?: string;
  state?: string;
  challenge: string;
  address: McpServerAddress;
}

/** A client's request for access, while its person signs in and decides. */
@Entity('client_requests')
export class ClientRequestEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('simple-json') request!: ClientRequest;
  @Index() @CreatedAt() createdAt!: Date;
}

/** One Allow: one client may use one MCP server as one person. Its tokens end with it. */
@Entity('client_authorizations')
@Index(['orgId', 'createdAt'])
export class ClientAuthorizationEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @OwnedBy('organisations') orgId!: string;
  @Index() @OwnedBy('projects') projectId!: string;
  @Index() @OwnedBy('users') memberId!: string;
  /** Whom calls act as: the member, or under `gangway dev` a mock user. */
  @Index() @OwnedBy('users') userId!: string;
  @Column('text') server!: string;
  @Index() @Column('text') clientId!: string;
  @Column('text') clientName!: string;
  @Column('text') clientHost!: string;
  @Column('text') redirectUri!: string;
  @Column('text') challenge!: string;
  @Column('text', { unique: true }) codeHash!: string;
  /** Of the part that all its refresh tokens share. It is null until the code is redeemed. */
  @Column('text', { unique: true, nullable: true }) familyHash!: string | null;
  @Column('text') salt!: string;
  /** The number of the newest refresh token. */
  @Column('integer', { default: 0 }) generation!: number;
  /** When the latest refresh tokens were replaced. */
  @Column('timestamptz', { array: true, default: '{}' }) rotations!: Date[];
  @Column('timestamptz') expiresAt!: Date;
  @CreatedAt() refreshedAt!: Date;
  @Column({ type: 'timestamptz', precision: 3, default: () => 'now()' }) createdAt!: Date;
}
