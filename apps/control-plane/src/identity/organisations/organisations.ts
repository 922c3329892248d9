import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type AuditAction, GangwayError } from '#contracts';
import { parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Events } from '../../platform/events/events.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { label } from './names.ts';
import { OrganisationEntity } from './organisation.entity.ts';
import { OrganisationStore } from './organisation.store.ts';
import { ownerRemoving, ownerSuspended } from './owner-removing.ts';

@Injectable()
export class Organisations {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly events: Events,
    private readonly store: OrganisationStore,
  ) {}

  rename(actor: Actor, name: string): Promise<OrganisationEntity> {
    return this.update(actor, 'organisation.rename', parse(z.object({ name: label }), { name }));
  }

  setSuspended(actor: Actor, suspended: boolean): Promise<OrganisationEntity> {
    const action = suspended ? 'organisation.suspend' : 'organisation.resume';
    return this.update(actor, action, { suspendedAt: suspended ? new Date() : null });
  }

  async delete({ orgId }: Actor, confirm: string): Promise<void> {
    const { slug } = await this.store.get(orgId);
    if (confirm !== slug) {
      throw new GangwayError(
        'invalid_request',
        `To delete this organisation, give its slug, "${slug}", as \`confirm\`.`,
      );
    }
    await this.database.transaction(async () => {
      await this.events.emit(ownerRemoving, { orgId });
      await this.store.delete(orgId);
      await this.changes.record({ type: 'organisation', orgId });
    });
  }

  private update(
    actor: Actor,
    action: AuditAction,
    values: Partial<OrganisationEntity>,
  ): Promise<OrganisationEntity> {
    const { orgId } = actor;
    return this.database.transaction(async () => {
      await this.store.update(orgId, values);
      if (values.suspendedAt) await this.events.emit(ownerSuspended, { orgId });
      const organisation = await this.store.get(orgId);
      await this.audit.admin(actor, { action, target: organisation.name });
      await this.changes.record({ type: 'organisation', orgId });
      return organisation;
    });
  }
}
