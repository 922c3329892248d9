import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import { type Page, readPage } from '../../platform/graphql/pages.ts';
import { isUuid } from '../organisations/names.ts';
import { Group, PeopleArgs, Person, SearchArgs } from './people.types.ts';
import type { PersonValues } from './person-input.ts';
import { UserEntity } from './user.entity.ts';
import { matchesSearch, noSuchPerson } from './user.store.ts';

export type MemberRef = { id: string; orgId: string; email: string };
type Invited = Pick<UserEntity, 'id' | 'groups' | 'attributes'>;
type StoredPassword = MemberRef &
  Pick<UserEntity, 'passwordHash' | 'suspendedAt'> & { lapsed: boolean | null };
export type GroupChange = 'add' | 'remove';

export interface SsoIdentity {
  issuer: string;
  subject: string;
  email: string;
  name?: string;
  groups: string[];
}

const isMember = `org_id = :orgId AND kind = 'member'`;

const status = `CASE WHEN suspended_at IS NOT NULL THEN 'suspended'
  WHEN invited THEN 'invited' ELSE 'active' END`;

/** A node that was killed has not said how its mail ended. */
const mailGivenUp = `interval '10 minutes'`;

const selectMembers = `
  SELECT id, email, name, org_admin, ai_access, groups, assigned_groups, provider_groups, directory_groups,
    attributes::json, signed_in_at, sign_in_due_at, created_at, ${status} AS status,
    invited AND NOT EXISTS (
      SELECT FROM sign_in_links WHERE user_id = u.id AND expires_at > now())
      AND NOT EXISTS (SELECT FROM scim_users WHERE user_id = u.id) AS invitation_ended,
    (SELECT CASE WHEN mail = 'sending' AND mail_at < now() - ${mailGivenUp} THEN 'failed' ELSE mail END
     FROM sign_in_links WHERE user_id = u.id AND NOT own) AS invitation_mail,
    CASE WHEN sso_subject IS NOT NULL THEN 'sso'
         WHEN password_hash IS NOT NULL THEN 'password' END AS sign_in_method,
    ARRAY(SELECT slug FROM project_admins JOIN projects p ON p.id = project_id
          WHERE user_id = u.id ORDER BY slug) AS admin_of
  FROM users u WHERE ${isMember}`;

/** The sorted names that are in any of these arrays. */
const union = (...arrays: string[]): string =>
  `ARRAY(SELECT DISTINCT unnest(${arrays.map((array) => `${array}::text[]`).join(' || ')}) ORDER BY 1)`;

const groupChanges: Record<GroupChange, string> = {
  add: `assigned_groups = ${union('assigned_groups', 'ARRAY[:group]')},
    groups = ${union('groups', 'ARRAY[:group]')}`,
  // A member keeps a group that their identity provider gives them too.
  remove: `assigned_groups = array_remove(assigned_groups, :group),
    groups = ${union('array_remove(groups, :group)', 'provider_groups', 'directory_groups')}`,
};

const directoryChanges: Record<GroupChange, string> = {
  add: `directory_groups = ${union('directory_groups', 'ARRAY[:group]')},
    groups = ${union('groups', 'ARRAY[:group]')}`,
  // What the same provider said at their last sign-in is older than this.
  remove: `directory_groups = array_remove(directory_groups, :group),
    provider_groups = array_remove(provider_groups, :group),
    groups = ${union('array_remove(groups, :group)', 'assigned_groups')}`,
};

/** The part of `users` that only members have: roles, groups, and how they sign in. */
@Injectable()
export class MemberStore {
  constructor(private readonly database: Database) {}

  async find(orgId: string, id: string): Promise<Person | undefined> {
    if (!isUuid(id)) return undefined;
    return (await this.database.query<Person>(`${selectMembers} AND id = :id`, { orgId, id }))[0];
  }

  async get(orgId: string, id: string): Promise<Person> {
    return (await this.find(orgId, id)) ?? Promise.reject(noSuchPerson());
  }

  page(orgId: string, args: PeopleArgs): Promise<Page<Person>> {
    const { search, group, orgAdmin } = args;
    return readPage<Person>(
      args,
      ({ email }) => email,
      (limit, after = '') =>
        this.database.query(
          `${selectMembers} AND email > :after AND ${matchesSearch(`concat(email, ' ', name)`)}
             AND (:group::text IS NULL OR :group = ANY (groups)) AND (:status::text IS NULL OR :status = ${status})
             AND (:orgAdmin::boolean IS NULL OR :orgAdmin = org_admin)
           ORDER BY email LIMIT :limit`,
          { orgId, after, search, group, status: args.status, orgAdmin, limit },
        ),
    );
  }

  groups(orgId: string, args: SearchArgs): Promise<Page<Group>> {
    return readPage<Group>(
      args,
      ({ name }) => name,
      (limit, after = '') =>
        this.database.query(
          `SELECT g.name, count(*) AS member_count, bool_or(g.name = ANY (provider_groups || directory_groups)) AS from_provider
           FROM users, unnest(groups) g (name)
           WHERE ${isMember} AND g.name > :after AND ${matchesSearch('g.name')}
           GROUP BY g.name ORDER BY g.name LIMIT :limit`,
          { orgId, after, search: args.search, limit },
        ),
    );
  }

  /** Counts the admins who are not suspended. */
  async countAdmins(orgId: string): Promise<Record<'all' | 'signedIn' | 'withPassword', number>> {
    const [counts] = await this.database.query<Record<'all' | 'signedIn' | 'withPassword', number>>(
      `SELECT count(*) AS all, count(*) FILTER (WHERE NOT invited) AS signed_in, count(password_hash) AS with_password
       FROM users WHERE ${isMember} AND org_admin AND suspended_at IS NULL`,
      { orgId },
    );
    return counts!;
  }

  /** Gives nothing if they are a member who has signed in. */
  async invite(orgId: string, email: string): Promise<Invited | undefined> {
    const [invited] = await this.database.query<Invited>(
      `INSERT INTO users (org_id, kind, email, invited) VALUES (:orgId, 'member', :email, true)
       ON CONFLICT (org_id, kind, email) DO UPDATE SET invited = true WHERE users.invited
       RETURNING id, assigned_groups AS groups, attributes::json`,
      { orgId, email },
    );
    return invited;
  }

  /** A value that is left out stays as it is. An empty name clears it. */
  async update(orgId: string, id: string, values: PersonValues): Promise<void> {
    const { name, orgAdmin, aiAccess, attributes, groups } = values;
    await this.database.query(
      `UPDATE users SET name = nullif(coalesce(:name, name), ''), org_admin = coalesce(:orgAdmin, org_admin),
         ai_access = coalesce(:aiAccess, ai_access), attributes = coalesce(:attributes, attributes) WHERE id = :id`,
      { id, name, orgAdmin, aiAccess, attributes: attributes && JSON.stringify(attributes) },
    );
    if (!groups) return;
    await this.database.query(
      `UPDATE users SET assigned_groups = :groups, groups = ${union(':groups', 'provider_groups', 'directory_groups')} WHERE id = :id`,
      { id, groups: [...new Set(groups)].sort() },
    );
    await this.adoptProviderGroups(orgId);
  }

  /** Without `ids`, it changes all who are assigned to the group. Gives their addresses. */
  async changeGroup(
    orgId: string,
    change: GroupChange,
    group: string,
    ids?: string[],
  ): Promise<string[]> {
    const rows = await this.database.query<{ email: string }>(
      `UPDATE users SET ${groupChanges[change]} WHERE ${isMember}
         AND ${ids ? 'id = ANY (:ids)' : ':group = ANY (assigned_groups)'} RETURNING email`,
      { orgId, group, ids: ids?.filter(isUuid) },
    );
    return rows.map(({ email }) => email);
  }

  /** Gives those of `ids` who are members. */
  changeDirectoryGroup(
    orgId: string,
    change: GroupChange,
    group: string,
    ids: string[],
  ): Promise<MemberRef[]> {
    return this.database.query(
      `UPDATE users SET ${directoryChanges[change]} WHERE ${isMember} AND id = ANY (:ids) RETURNING id, org_id, email`,
      { orgId, group, ids: ids.filter(isUuid) },
    );
  }

  async renameDirectoryGroup(orgId: string, former: string, name: string): Promise<void> {
    const [directory, provider] = ['directory_groups', 'provider_groups'].map((column) =>
      union(`array_replace(${column}, :former, :name)`),
    );
    await this.database.query(
      `UPDATE users SET directory_groups = ${directory}, provider_groups = ${provider},
         groups = ${union('assigned_groups', directory!, provider!)}
       WHERE ${isMember} AND :former = ANY (directory_groups)`,
      { orgId, former, name },
    );
  }

  /**
   * A member who was given a password still has the groups that the identity provider last sent, as
   * rules may restrict them. Only the provider can take those away, so the member's sign-in stays due
   * there. This ends that, once an admin has assigned all of those groups or there is no provider.
   */
  async adoptProviderGroups(orgId: string): Promise<void> {
    await this.database.query(
      `UPDATE users SET assigned_groups = ${union('assigned_groups', 'provider_groups')}, provider_groups = '{}', sign_in_due_at = NULL
       WHERE ${isMember} AND password_hash IS NOT NULL AND sign_in_due_at IS NOT NULL
         AND NOT EXISTS (SELECT FROM sso_requirements WHERE org_id = :orgId)
         AND (provider_groups <@ assigned_groups OR NOT EXISTS (SELECT FROM sso_providers WHERE org_id = :orgId))`,
      { orgId },
    );
  }

  /** Inside a transaction, a member who is found by id stays locked. */
  async passwordOf(
    who: { id: string } | { organisation: string; email: string },
  ): Promise<StoredPassword | undefined> {
    const [found] = await this.database.query<StoredPassword>(
      `SELECT u.id, u.org_id, u.email, u.password_hash, u.suspended_at, u.sign_in_due_at <= now() AS lapsed
       FROM users u JOIN organisations o ON o.id = u.org_id WHERE u.kind = 'member'
         AND ${'id' in who ? 'u.id = :id FOR NO KEY UPDATE OF u' : 'o.slug = :organisation AND email = :email'}`,
      who,
    );
    return found;
  }

  /** Ends their single sign-on. Policies can read the name, so one that an admin gave stays. */
  async setPassword({ id, orgId }: MemberRef, hash: string, name?: string): Promise<void> {
    await this.database.query(
      `UPDATE users SET password_hash = :hash, name = coalesce(name, :name), sso_issuer = NULL, sso_subject = NULL,
         sign_in_due_at = now() + interval '1 hour' * coalesce(
           (SELECT sign_in_hours FROM sso_providers WHERE org_id = users.org_id), 0) WHERE id = :id`,
      { id, hash, name },
    );
    await this.adoptProviderGroups(orgId);
  }

  /** False if the password is no longer the old one. */
  async replacePassword(id: string, old: string, hash: string): Promise<boolean> {
    const sql =
      'UPDATE users SET password_hash = :hash WHERE id = :id AND password_hash = :old RETURNING id';
    return (await this.database.query(sql, { id, old, hash })).length > 0;
  }

  /** It removes their password, with which they could sign in after the provider has turned them off. */
  async setSsoIdentity(id: string, identity: SsoIdentity, hours: number): Promise<void> {
    await this.database.query(
      `UPDATE users SET email = :email, sso_issuer = :issuer, sso_subject = :subject, name = coalesce(:name, name),
         provider_groups = :groups, groups = ${union('assigned_groups', ':groups', 'directory_groups')}, password_hash = NULL,
         sign_in_due_at = now() + :hours * interval '1 hour' WHERE id = :id`,
      { ...identity, name: identity.name, id, hours },
    );
  }

  /** Makes a single sign-on due now from all who have a password. `adoptProviderGroups` undoes it. */
  async lapsePasswords(orgId: string): Promise<void> {
    await this.database.query(
      `UPDATE users SET sign_in_due_at = least(sign_in_due_at, now())
       WHERE ${isMember} AND password_hash IS NOT NULL`,
      { orgId },
    );
  }

  /** Shortens the single sign-ons that were made for longer than this. */
  async lapseAfter(orgId: string, hours: number): Promise<void> {
    await this.database.query(
      `UPDATE users SET sign_in_due_at = signed_in_at + :hours * interval '1 hour'
       WHERE org_id = :orgId AND sign_in_due_at > signed_in_at + :hours * interval '1 hour'`,
      { orgId, hours },
    );
  }
}
