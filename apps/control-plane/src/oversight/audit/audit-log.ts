import { Injectable } from '@nestjs/common';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Database } from '../../platform/database/database.ts';
import { auditText } from './audit-batches.ts';
import { AuditFiling, userLabel } from './audit-filing.ts';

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

type Event = AdminEvent & Partial<ConnectionEvent> & { orgId: string; actor?: string };

const insert = `
  INSERT INTO audit_records (id, at, outcome, type, org_id, project_id, user_id, action, target,
    connector, detail, actor, customer)
  SELECT gen_random_uuid(), date_trunc('milliseconds', clock_timestamp()), 'ok', $1, $2, $3, $4, $5, $6, $7, $8,
    coalesce($9, ${userLabel}), nullif(users.customer_id, '')
  FROM (SELECT) one LEFT JOIN users ON users.id = $4::uuid`;

/** Records what the control plane does itself, in the open transaction. */
@Injectable()
export class AuditLog {
  constructor(
    private readonly database: Database,
    private readonly filing: AuditFiling,
  ) {}

  admin(actor: Actor, event: AdminEvent): Promise<void> {
    const connector = /^(connector|tool)\./.test(event.action) ? event.target : undefined;
    const { orgId, member, label } = actor;
    return this.record('admin', { ...event, connector, orgId, userId: member?.id, actor: label });
  }

  connection(event: ConnectionEvent): Promise<void> {
    return this.record('connection', { ...event, target: event.connector });
  }

  /** Call it before removing a user, and outside a transaction, so that their last calls bear their name. */
  catchUp(): Promise<void> {
    return this.filing.catchUp();
  }

  private async record(type: 'admin' | 'connection', event: Event): Promise<void> {
    const { orgId, projectId, userId, action, target, connector, detail, actor } = event;
    await this.database.query(insert, [
      ...[type, orgId, projectId, userId, action, auditText(target), auditText(connector)],
      ...[detail && JSON.stringify(detail), auditText(actor)],
    ]);
  }
}
