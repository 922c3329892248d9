import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Actor } from '../auth/actor.ts';
import { Database } from '../database/database.ts';
import { AuditRecordEntity } from './audit-record.entity.ts';

export interface AdminEvent {
  /** Such as `connector.update`. */
  action: string;
  target: string;
  projectId?: string;
  /** Shown to admins as it is, so it must hold no secret. */
  detail?: object;
}

export interface ConnectionEvent {
  orgId: string;
  projectId: string;
  userId?: string | null;
  /** The connector's slug. */
  connector: string;
  /** Such as `connect` or `disconnect`. */
  action: string;
  detail?: object;
}

/** Records what the control plane does itself. Each method joins the open transaction. */
@Injectable()
export class AuditLog {
  constructor(private readonly database: Database) {}

  admin(actor: Actor, event: AdminEvent): Promise<void> {
    return this.record({
      ...event,
      type: 'admin',
      orgId: actor.orgId,
      userId: actor.member?.id,
      actor: actor.label,
    });
  }

  connection(event: ConnectionEvent): Promise<void> {
    return this.record({ ...event, type: 'connection', target: event.connector });
  }

  private async record({
    detail,
    ...fields
  }: Partial<Omit<AuditRecordEntity, 'detail'>> & { detail?: object }): Promise<void> {
    await this.database.repository(AuditRecordEntity).insert({
      ...fields,
      id: randomUUID(),
      at: new Date(),
      outcome: 'ok',
      detail: detail && JSON.stringify(detail),
    });
  }
}
