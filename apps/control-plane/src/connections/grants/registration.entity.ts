import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { AuthMode, TokenAuthMethod } from '#contracts';
import type { Sealed } from '#crypto';
import type { OAuthProvider } from '#mcp/oauth';
import { CreatedAt, OptionalText, OptionalTime, OwnedBy } from '../../platform/database/columns.ts';
import { SealedColumn } from '../../platform/keys/sealed-column.ts';

export const clientSecretField = 'registration.secret';

export type ClientSource = 'configured' | 'document' | 'dynamic';

/**
 * A connector's client at one authorization server. New consents use the `current` one. A `retired`
 * one still serves the grants that it produced; an `ended` one serves none.
 */
@Entity('registrations')
@Index(['connectorId'])
@Index('registrations_current', ['connectorId'], { unique: true, where: "status = 'current'" })
export class RegistrationEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @OwnedBy('resources') connectorId!: string;
  @Column('text') status!: 'current' | 'retired' | 'ended';
  @Column('text') auth!: AuthMode;
  /** Hashed, since a URL can hold a variable's value. */
  @Column('text') urlHash!: string;
  @Column('simple-json') provider!: OAuthProvider;
  @Column('text') source!: ClientSource;
  @Column('text') clientId!: string;
  @Column('text') redirectUri!: string;
  /** Whether a configured client's secret may go to this token endpoint and no other. */
  @Column('boolean') pinned!: boolean;
  /** A dynamic client's. A configured one's is read from the connector, so it can be replaced. */
  @SealedColumn(clientSecretField, { nullable: true }) secret!: Sealed | null;
  @OptionalTime() secretExpiresAt!: Date | null;
  /** What the provider assigned, or was found to accept. */
  @OptionalText() authMethod!: TokenAuthMethod | null;
  @Column('boolean', { nullable: true }) scopeOnRefresh!: boolean | null;
  @CreatedAt() createdAt!: Date;
}
