import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type AuditAction, GangwayError } from '#contracts';
import { parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { label } from '../organisations/names.ts';
import { type GroupChange, MemberStore } from './member.store.ts';
import { noSuchPerson } from './user.store.ts';

const membership = z.object({ group: label, people: z.array(z.string()).min(1).max(1000) });

/** Changes one assigned group for many members at once. */
@Injectable()
export class Groups {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly members: MemberStore,
  ) {}

  change(actor: Actor, change: GroupChange, input: z.input<typeof membership>): Promise<void> {
    const { group, people } = parse(membership, input);
    return this.database.transaction(async () => {
      const emails = await this.members.changeGroup(actor.orgId, change, group, people);
      if (emails.length < new Set(people).size) throw noSuchPerson();
      await this.members.adoptProviderGroups(actor.orgId);
      await this.record(actor, `group.${change}`, group, { people: emails });
    });
  }

  delete(actor: Actor, group: string): Promise<void> {
    return this.database.transaction(async () => {
      const emails = await this.members.changeGroup(actor.orgId, 'remove', group);
      if (!emails.length) {
        throw new GangwayError(
          'not_found',
          `Nobody is assigned to "${group}". A provider's group is changed at the provider.`,
        );
      }
      await this.record(actor, 'group.delete', group, { members: emails.length });
    });
  }

  private async record(
    actor: Actor,
    action: AuditAction,
    group: string,
    detail: object,
  ): Promise<void> {
    await this.audit.admin(actor, { action, target: group, detail });
    await this.changes.record({ type: 'organisation', orgId: actor.orgId });
  }
}
