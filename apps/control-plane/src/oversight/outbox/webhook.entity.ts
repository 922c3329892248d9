import { Column, Entity, Index, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import type { Sealed } from '#crypto';
import { CreatedAt, OptionalText, OptionalTime, OwnedBy } from '../../platform/database/columns.ts';
import { SealedColumn } from '../../platform/keys/sealed-column.ts';

export const webhookEvents = [
  'audit.records',
  'approval.wanted',
  'grant.needs_reconnect',
  'tools.changed',
  'budget.low',
  'budget.spent',
  'run.failed',
] as const;
export type WebhookEvent = (typeof webhookEvents)[number] | 'webhook.test';

export const webhookFields = {
  secret: 'webhook.secret',
  oldSecret: 'webhook.old_secret',
  authorizationHeader: 'webhook.authorization',
};

@Entity('webhooks')
export class WebhookEntity {
  @PrimaryColumn('uuid') id!: string;
  @Index() @OwnedBy('organisations') orgId!: string;
  /** Without one, it hears of the whole organisation. */
  @OwnedBy('projects', { nullable: true }) projectId!: string | null;
  @Column('text') url!: string;
  @Column('text', { array: true }) events!: WebhookEvent[];
  @Column('boolean') withArguments!: boolean;
  @Column('boolean') enabled!: boolean;
  @SealedColumn(webhookFields.secret) secret!: Sealed;
  @SealedColumn(webhookFields.oldSecret, { nullable: true }) oldSecret!: Sealed | null;
  @OptionalTime() oldSecretUntil!: Date | null;
  @SealedColumn(webhookFields.authorizationHeader, { nullable: true })
  authorizationHeader!: Sealed | null;
  /** Failed attempts in a row, and how long the endpoint is left alone for them. */
  @Column('integer', { default: 0 }) failures!: number;
  @OptionalTime() restUntil!: Date | null;
  @CreatedAt() createdAt!: Date;
}

/** It is written in the transaction of what it tells of, and stays as the log's entry. */
@Entity('webhook_deliveries')
@Index(['webhookId', 'attempts', 'dueAt'], { where: 'delivered_at IS NULL' })
@Index(['webhookId', 'createdAt'])
export class DeliveryEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @OwnedBy('webhooks') webhookId!: string;
  @Column('text') type!: WebhookEvent;
  @Column('uuid', { nullable: true }) projectId!: string | null;
  /** Whom it is about. Their name is added when it is sent, so erasure leaves none here. */
  @Column('uuid', { nullable: true }) userId!: string | null;
  @OptionalText() connector!: string | null;
  /** JSON text. */
  @OptionalText() data!: string | null;
  /** Audit records too are read when it is sent. Each key is a time, a space and an id. */
  @Column('text', { array: true, nullable: true }) recordKeys!: string[] | null;
  @Column({ type: 'timestamptz', precision: 3, default: () => 'now()' }) createdAt!: Date;
  @CreatedAt() dueAt!: Date;
  @Column('integer', { default: 0 }) attempts!: number;
  @OptionalTime() attemptedAt!: Date | null;
  @OptionalText() outcome!: string | null;
  @OptionalTime() deliveredAt!: Date | null;
}
