import { Injectable } from '@nestjs/common';
import type { AuditAction } from '#contracts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { AuditFiling } from './audit-filing.ts';
import { AuditStore, type OwnRecord } from './audit.store.ts';

export interface AdminEvent {
  action: AuditAction;
  target: string;
  projectId?: string;
  accountId?: string;
  /** Shown to admins as it is, so it must hold no secret. */
  detail?: object;
}

export interface ConnectionEvent {
  orgId: string;
  projectId: string;
  userId?: string | null;
  /** The connector's slug. */
  connector: string;
  accountId: string;
  action: AuditAction;
  detail?: object;
}

/** Records what the control plane does itself, in the open transaction. */
@Injectable()
export class AuditLog {
  constructor(
    private readonly store: AuditStore,
    private readonly filing: AuditFiling,
  ) {}

  admin(actor: Actor, event: AdminEvent): Promise<void> {
    const connector = /^(connector|tool)\./.test(event.action) ? event.target : undefined;
    const { orgId, member, label } = actor;
    return this.store.add({
      type: 'admin',
      ...event,
      connector,
      orgId,
      userId: member?.id,
      actor: label,
    });
  }

  /** What Gangway itself has found, in the course of something that a user did. */
  notice(event: AdminEvent & { orgId: string; userId?: string; outcome?: string }): Promise<void> {
    return this.store.add({ type: 'admin', ...event });
  }

  connection(event: ConnectionEvent): Promise<void> {
    return this.store.add({ type: 'connection', ...event, target: event.connector });
  }

  /** `userId` is the approver, and `target` the tool's path. */
  approval(event: Omit<OwnRecord, 'type'>): Promise<void> {
    return this.store.add({ type: 'approval', ...event });
  }

  /** Call it before removing a user, and outside a transaction, so that their last calls bear their name. */
  catchUp(): Promise<void> {
    return this.filing.catchUp();
  }
}
