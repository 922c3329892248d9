import { Injectable } from '@nestjs/common';
import { canonicalJson, GangwayError, type JsonObject } from '#contracts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Events } from '../../platform/events/events.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { emailAddress } from '../organisations/names.ts';
import { Departures, personResuming } from '../people/departures.ts';
import { LastAdmin } from '../people/last-admin.ts';
import { RemovalStore } from '../people/removal.store.ts';
import { SignInLinkStore } from '../people/sign-in-link.store.ts';
import { noSuchPerson, UserStore } from '../people/user.store.ts';
import type { Change, Collection, Stored } from './collection.ts';
import { same, userType } from './schemas.ts';
import { ScimError } from './scim-error.ts';
import { type Found, type Query, ScimStore, type UserRow, withValue } from './scim.store.ts';

interface UserDocument extends JsonObject {
  userName: string;
  externalId?: string;
  displayName?: string;
  name?: { formatted?: string; givenName?: string; familyName?: string };
  emails?: { value?: string; type?: string; primary?: boolean }[];
  active?: boolean;
}

const maxEmails = 20;

/** The address that a sign-in must have: the primary one, the one for work, any other, or the user name. */
function addressOf({ emails = [], userName }: UserDocument): string | undefined {
  const ranked = [
    ...emails.filter(({ primary }) => primary),
    ...emails.filter(({ type }) => same(type, 'work')),
    ...emails,
  ];
  return [...ranked.map(({ value }) => value), userName]
    .map((value) => emailAddress.safeParse(value).data)
    .find(Boolean);
}

function nameOf({ displayName, name = {} }: UserDocument): string | undefined {
  const parts = [name.givenName, name.familyName].filter(Boolean).join(' ');
  return displayName ?? name.formatted ?? (parts.slice(0, 200).toWellFormed() || undefined);
}

/** An admin's suspension does not show: a directory sends nothing about a leaver who is inactive already. */
function documentOf({ document, email, name, deactivated }: UserRow): JsonObject {
  const own = {
    userName: email,
    displayName: name ?? undefined,
    emails: [{ value: email, type: 'work', primary: true }],
  };
  if (document && !('active' in document)) return document;
  return { ...(document ?? own), active: !deactivated };
}

/** Members, as a directory makes, changes, deactivates and deletes them. It gives no role and no password. */
@Injectable()
export class ScimUsers implements Collection {
  readonly type = userType;

  constructor(
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly store: ScimStore,
    private readonly users: UserStore,
    private readonly removals: RemovalStore,
    private readonly links: SignInLinkStore,
    private readonly lastAdmin: LastAdmin,
    private readonly departures: Departures,
    events: Events,
  ) {
    events.on(personResuming, ({ orgId, id }) => this.beforeResuming(orgId, id));
  }

  async find(orgId: string, query: Query): Promise<Found<Stored>> {
    const { total, rows } = await this.store.users(orgId, query);
    return { total, rows: rows.map((row) => ({ ...row, document: documentOf(row) })) };
  }

  create(actor: Actor, given: JsonObject): Promise<string> {
    const { orgId } = actor;
    const document = { active: true, ...given } as UserDocument;
    const email = addressOf(document);
    if (!email)
      throw new ScimError('invalidValue', 'Give an e-mail address, in emails or as the userName.');
    return this.lastAdmin.keep(orgId, async () => {
      await this.refuseIfTaken(orgId, document.userName);
      // The directory's search by another user name did not find a member who was here before it.
      const known = await this.users.findBy({ orgId, kind: 'member', email });
      if (known && (await this.row(orgId, known.id)).document) throw addressTaken(email);
      const id =
        known?.id ?? (await this.users.save({ orgId, kind: 'member', email, invited: true }));
      await this.removals.delete(orgId, email);
      await this.write(actor, await this.row(orgId, id), document);
      return id;
    });
  }

  update(actor: Actor, id: string, change: Change): Promise<void> {
    return this.lastAdmin.keep(actor.orgId, async () => {
      const row = await this.row(actor.orgId, id);
      const document = change(documentOf(row)) as UserDocument;
      await this.refuseIfTaken(actor.orgId, document.userName, row.id);
      await this.write(actor, row, document);
    });
  }

  async delete(actor: Actor, id: string): Promise<void> {
    await this.departures.remove(actor, (await this.row(actor.orgId, id)).id);
  }

  private async write(actor: Actor, row: UserRow, document: UserDocument): Promise<void> {
    const { orgId } = actor;
    const { id: userId } = row;
    const { userName, externalId = null, emails = [], active } = document;
    if (emails.length > maxEmails)
      throw new ScimError('invalidValue', `Give at most ${maxEmails} emails.`);
    // A leaver keeps their address, so that no clash of addresses can hold up a deactivation.
    const email = (!row.guarded && active !== false && addressOf(document)) || row.email;
    if (email !== row.email) {
      if (await this.users.findBy({ orgId, kind: 'member', email })) throw addressTaken(email);
      await this.links.cancelFor(userId);
    }
    const addresses = emails.flatMap(({ type, value }) =>
      value ? [value, `${type} ${value}`] : [],
    );
    await this.store.saveUser({
      ...{ userId, orgId, externalId, document },
      userName: userName.toLowerCase(),
      emails: addresses.map((address) => address.toLowerCase()),
    });
    if (
      email !== row.email ||
      canonicalJson({ ...row.document, active }) !== canonicalJson(document)
    ) {
      await this.users.update({ id: userId }, { email, name: nameOf(document) ?? row.name });
      const detail = email === row.email ? undefined : { formerEmail: row.email };
      await this.audit.admin(actor, {
        action: row.document ? 'person.update' : 'person.provision',
        target: email,
        detail,
      });
      await this.changes.record({ type: 'user', orgId, userId });
    }
    if (active === false) await this.deactivate(actor, row);
    else if (active && row.deactivated) await this.activate(actor, row);
  }

  private async deactivate(actor: Actor, { id, suspended, deactivated }: UserRow): Promise<void> {
    if (suspended && deactivated) return;
    const at = new Date();
    if (!suspended) await this.departures.suspend(actor, id, at);
    await this.store.setDeactivated(id, at);
  }

  private async activate(actor: Actor, { id, suspendedByDirectory }: UserRow): Promise<void> {
    await this.store.setDeactivated(id, null);
    if (suspendedByDirectory) await this.departures.resume(actor, id);
  }

  /** No admin brings back a leaver, unless the directory has no token left with which to do so. */
  private async beforeResuming(orgId: string, id: string): Promise<void> {
    const { rows } = await this.store.users(orgId, withValue('id', id));
    if (!rows[0]?.deactivated) return;
    if ((await this.store.summary(orgId)).tokens > 0)
      throw new GangwayError(
        'conflict',
        `Your directory has deactivated ${rows[0].email}. Activate them there first.`,
      );
    await this.store.setDeactivated(id, null);
  }

  private async row(orgId: string, id: string): Promise<UserRow> {
    const { rows } = await this.store.users(orgId, withValue('id', id));
    return rows[0] ?? Promise.reject(noSuchPerson());
  }

  private async refuseIfTaken(orgId: string, userName: string, ownId?: string): Promise<void> {
    const { rows } = await this.store.users(orgId, withValue('userName', userName));
    if (rows.length > 0 && !rows.some(({ id }) => id === ownId))
      throw new ScimError('uniqueness', `There is a user with the userName ${userName} already.`);
  }
}

function addressTaken(email: string): ScimError {
  return new ScimError('uniqueness', `Another user has the address ${email}.`);
}
