import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { GangwayError, type JsonObject } from '#contracts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { OrganisationStore } from '../organisations/organisation.store.ts';
import { type GroupChange, MemberStore } from '../people/member.store.ts';
import type { Change, Collection, Stored } from './collection.ts';
import type { Selection } from './paths.ts';
import { groupType } from './schemas.ts';
import { ScimError } from './scim-error.ts';
import { type Found, type GroupRow, type Query, ScimStore, withValue } from './scim.store.ts';

interface GroupDocument extends JsonObject {
  displayName: string;
  externalId?: string;
  members?: { value?: string }[];
}

/** For more people than this, one notice for the whole organisation costs less. */
const maxNotices = 20;

function documentOf({ name, externalId, members }: GroupRow): GroupDocument {
  return {
    displayName: name,
    externalId: externalId ?? undefined,
    members: members?.map((value) => ({ value })),
  };
}

/** A directory's groups, which policies read by name beside those that an admin assigned. */
@Injectable()
export class ScimGroups implements Collection {
  readonly type = groupType;

  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly store: ScimStore,
    private readonly members: MemberStore,
    private readonly organisations: OrganisationStore,
  ) {}

  async find(orgId: string, query: Query, selection: Selection): Promise<Found<Stored>> {
    const { total, rows } = await this.store.groups(orgId, query, selection.has('members'));
    return { total, rows: rows.map((row) => ({ ...row, document: documentOf(row) })) };
  }

  create(actor: Actor, document: JsonObject): Promise<string> {
    return this.locked(actor, async () => {
      const id = randomUUID();
      await this.write(actor, id, document as GroupDocument);
      return id;
    });
  }

  update(actor: Actor, id: string, change: Change): Promise<void> {
    return this.locked(actor, async () => {
      const row = await this.row(actor.orgId, id);
      await this.write(actor, row.id, change(documentOf(row)) as GroupDocument, row);
    });
  }

  delete(actor: Actor, id: string): Promise<void> {
    return this.locked(actor, async () => {
      const { name, members } = await this.row(actor.orgId, id);
      await this.move(actor, 'remove', name, members!);
      await this.store.deleteGroup(id);
      await this.audit.admin(actor, {
        action: 'group.delete',
        target: name,
        detail: { members: members!.length },
      });
    });
  }

  private async write(
    actor: Actor,
    id: string,
    document: GroupDocument,
    before?: GroupRow,
  ): Promise<void> {
    const { orgId } = actor;
    const { displayName: name, externalId = null, members = [] } = document;
    const { rows } = await this.store.groups(orgId, withValue('displayName', name), false);
    if (rows.some((row) => row.id !== id))
      throw new ScimError('uniqueness', `There is a group named ${name} already.`);
    await this.store.saveGroup({ id, orgId, name, externalId });
    if (!before) await this.audit.admin(actor, { action: 'group.create', target: name });
    else if (before.name !== name) {
      await this.members.renameDirectoryGroup(orgId, before.name, name);
      await this.audit.admin(actor, {
        action: 'group.rename',
        target: name,
        detail: { formerName: before.name },
      });
      await this.changes.record({ type: 'organisation', orgId });
    }
    const had = new Set(before?.members);
    const has = new Set(members.map(({ value = '' }) => value.toLowerCase()));
    await this.move(
      actor,
      'remove',
      name,
      [...had].filter((one) => !has.has(one)),
    );
    await this.move(
      actor,
      'add',
      name,
      [...has].filter((one) => !had.has(one)),
    );
  }

  /** An id that is no member's is passed over: they may have been deleted a moment ago. */
  private async move(
    actor: Actor,
    change: GroupChange,
    group: string,
    ids: string[],
  ): Promise<void> {
    const { orgId } = actor;
    const moved =
      ids.length > 0 ? await this.members.changeDirectoryGroup(orgId, change, group, ids) : [];
    if (moved.length === 0) return;
    const detail = {
      people: moved.slice(0, 1000).map(({ email }) => email),
      members: moved.length,
    };
    await this.audit.admin(actor, { action: `group.${change}`, target: group, detail });
    if (moved.length > maxNotices) await this.changes.record({ type: 'organisation', orgId });
    else for (const { id } of moved) await this.changes.record({ type: 'user', orgId, userId: id });
  }

  private async row(orgId: string, id: string): Promise<GroupRow> {
    const { rows } = await this.store.groups(orgId, withValue('id', id), true);
    if (rows[0]) return rows[0];
    throw new GangwayError('not_found', 'Your organisation has no such group.');
  }

  private locked<Result>({ orgId }: Actor, work: () => Promise<Result>): Promise<Result> {
    return this.database.transaction(async () => {
      await this.organisations.lock(orgId);
      return work();
    });
  }
}
