import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError } from '#contracts';
import { parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { isUuid, label } from '../organisations/names.ts';
import { noSuchPerson } from './directory.ts';
import { unionSql } from './person-input.ts';
import { releaseFromProvider } from './provider-groups.ts';

const membership = z.object({ group: label, people: z.array(z.string()).min(1).max(1000) });

const joining = `assigned_groups = ${unionSql('assigned_groups', 'ARRAY[$2]')},
  groups = ${unionSql('groups', 'ARRAY[$2]')}`;
/** A member keeps a group that their identity provider gives them too. */
const leaving = `assigned_groups = array_remove(assigned_groups, $2),
  groups = ${unionSql('array_remove(groups, $2)', 'provider_groups')}`;

/** Changes one assigned group for many members at once. */
@Injectable()
export class Groups {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
  ) {}

  add(actor: Actor, group: string, people: string[]): Promise<void> {
    return this.changePeople(actor, 'group.add', joining, { group, people });
  }

  remove(actor: Actor, group: string, people: string[]): Promise<void> {
    return this.changePeople(actor, 'group.remove', leaving, { group, people });
  }

  delete(actor: Actor, group: string): Promise<void> {
    return this.database.transaction(async () => {
      const emails = await this.update(leaving, '$2 = ANY (assigned_groups)', [actor.orgId, group]);
      if (!emails.length) {
        throw new GangwayError(
          'not_found',
          `Nobody is assigned to "${group}". A provider's group is changed at the provider.`,
        );
      }
      await this.record(actor, 'group.delete', group, { members: emails.length });
    });
  }

  private changePeople(
    actor: Actor,
    action: string,
    assignments: string,
    input: object,
  ): Promise<void> {
    const { group, people } = parse(membership, input);
    return this.database.transaction(async () => {
      const emails = await this.update(assignments, 'id = ANY ($3)', [
        actor.orgId,
        group,
        people.filter(isUuid),
      ]);
      if (emails.length < new Set(people).size) throw noSuchPerson();
      await releaseFromProvider(this.database, actor.orgId);
      await this.record(actor, action, group, { people: emails });
    });
  }

  private async update(assignments: string, who: string, values: unknown[]): Promise<string[]> {
    const rows = await this.database.query<{ email: string }>(
      `UPDATE users SET ${assignments} WHERE org_id = $1 AND kind = 'member' AND ${who} RETURNING email`,
      values,
    );
    return rows.map(({ email }) => email);
  }

  private async record(actor: Actor, action: string, group: string, detail: object): Promise<void> {
    await this.audit.admin(actor, { action, target: group, detail });
    await this.changes.record({ type: 'organisation', orgId: actor.orgId });
  }
}
