import { Injectable } from '@nestjs/common';
import { In, IsNull, Not, type Repository } from 'typeorm';
import type { AccountChange, AuthMode, GrantState } from '#contracts';
import type { Tokens } from '#mcp/oauth';
import type { RemovedOwner } from '../../identity/organisations/owner-removing.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Events, Topic } from '../../platform/events/events.ts';
import { Vault } from '../../platform/keys/vault.ts';
import type { Account } from '../targets/account.ts';
import type { Target } from '../targets/target.ts';
import { GrantEntity, tokensField } from './grant.entity.ts';
import { OwnAccounts } from './own-accounts.ts';
import { RegistrationStore } from './registration.store.ts';

export type StoredTokens = Pick<Tokens, 'accessToken' | 'refreshToken'>;
type Owner = Pick<GrantEntity, 'orgId' | 'projectId' | 'userId'>;

/** A grant as admins see it, with who consented and under which auth mode. */
export type GrantRow = GrantEntity & { consenter: string | null; auth: AuthMode };

/** An account has stopped working until someone connects it again. */
export const grantNeedsReconnect = new Topic<
  Owner & Pick<GrantEntity, 'connectorId' | 'accountId'>
>('grant needs reconnect');

const columns = 'g.*, g.holder_id AS account_id';
const selectRows = `
  SELECT ${columns}, coalesce(u.email, u.external_user_id) AS consenter, r.auth
  FROM grants g JOIN registrations r ON r.id = g.registration_id LEFT JOIN users u ON u.id = g.connected_by`;
const isAccount = 'connector_id = :connectorId AND holder_id = :accountId';

const ended = { state: 'needs_reconnect', tokens: null, sweepAt: null, retryAt: null } as const;

/** Reads and writes grants. A write that others can see is announced with it. */
@Injectable()
export class GrantStore {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly events: Events,
    private readonly vault: Vault,
    private readonly registrations: RegistrationStore,
  ) {}

  private get rows(): Repository<GrantEntity> {
    return this.database.repository(GrantEntity);
  }

  find({ connectorId, accountId, userId }: Account): Promise<GrantEntity | null> {
    return this.rows.findOneBy({ connectorId, accountId, userId: userId ?? IsNull() });
  }

  /** Null if the grant has been refreshed, or has failed to be, since it was read. */
  unchanged({ id, version, failures }: GrantEntity): Promise<GrantEntity | null> {
    return this.rows.findOneBy({ id, version, failures });
  }

  ofOwner(owner: RemovedOwner): Promise<GrantEntity[]> {
    return this.rows.findBy(owner);
  }

  among(key: 'connectorId' | 'registrationId', ids: string[]): Promise<GrantEntity[]> {
    return this.rows.findBy({ [key]: In(ids) });
  }

  /** The oldest account first. */
  ofUser(projectId: string, userId: string): Promise<GrantEntity[]> {
    const sql = `SELECT ${columns} FROM grants g WHERE user_id = :userId AND project_id = :projectId
      ORDER BY coalesce(added_at, connected_at), holder_id`;
    return this.database.prepared(sql, { userId, projectId });
  }

  async accountsAt({ project, connector }: Target, userId: string): Promise<OwnAccounts> {
    return new OwnAccounts(connector, await this.ofUser(project.id, userId));
  }

  /** As `accountsAt`, and nobody else adds or names one until the open transaction ends. */
  async lockedAccounts(target: Target, userId: string): Promise<OwnAccounts> {
    const sql = 'SELECT pg_advisory_xact_lock(hashtext(:connectorId), hashtext(:userId))';
    await this.database.query(sql, { connectorId: target.connector.id, userId });
    return this.accountsAt(target, userId);
  }

  async change(grant: GrantEntity, { name, default: chosen }: AccountChange): Promise<void> {
    await this.database.query(
      `UPDATE grants SET name = coalesce(:name, name),
         chosen_at = CASE WHEN :chosen THEN clock_timestamp() ELSE chosen_at END WHERE id = :id`,
      { id: grant.id, name, chosen },
    );
    await this.announce(grant);
  }

  /** One for each account, in the order of their connectors' slugs. */
  ofUsers(
    userIds: readonly string[],
  ): Promise<{ userId: string; connector: string; state: GrantState; connectedAt: Date }[]> {
    return this.database.query(
      `SELECT g.user_id, r.name AS connector, g.state, g.connected_at
       FROM grants g JOIN resources r ON r.id = g.connector_id WHERE g.user_id = ANY (:userIds) ORDER BY r.name`,
      { userIds },
    );
  }

  /** The connectors for which a user has a grant, or has begun a consent. */
  async connectorIdsOf(userId: string): Promise<string[]> {
    const rows = await this.database.query<{ connectorId: string }>(
      `SELECT connector_id FROM grants WHERE user_id = :userId
       UNION SELECT connector_id FROM consents WHERE user_id = :userId`,
      { userId },
    );
    return rows.map(({ connectorId }) => connectorId);
  }

  /** In the order of their accounts' ids. */
  page(filter: {
    connectorId: string;
    state?: GrantState | null;
    after?: string | null;
    limit: number;
  }): Promise<GrantRow[]> {
    return this.database.query(
      `${selectRows} WHERE g.connector_id = :connectorId AND (:after::uuid IS NULL OR g.holder_id > :after)
       AND (:state::text IS NULL OR g.state = :state) ORDER BY g.holder_id LIMIT :limit`,
      { state: null, after: null, ...filter },
    );
  }

  shared(connectorIds: readonly string[]): Promise<GrantRow[]> {
    return this.database.query(
      `${selectRows} JOIN unnest(:connectorIds::uuid[]) AS c(id) ON g.connector_id = c.id AND g.holder_id = c.id`,
      { connectorIds },
    );
  }

  /**
   * The grant as it is now, if new tokens for this version belong in it. They do if another node
   * has ended it meanwhile: that node offered the spent refresh token, and was refused.
   */
  async replaceable(grant: GrantEntity): Promise<GrantEntity | undefined> {
    const [now] = await this.database.prepared<GrantEntity>(
      `SELECT ${columns} FROM grants g JOIN registrations r ON r.id = g.registration_id
       WHERE g.id = :id AND r.status <> 'ended'
         AND (g.version = :version OR g.version = :version + 1 AND g.tokens IS NULL)`,
      grant,
    );
    return now;
  }

  /** Takes grants that are due for a background refresh. No other node gets them for a minute. */
  takeDue(exceptOrgIds: string[], limit: number): Promise<GrantEntity[]> {
    return this.database.prepared(
      `UPDATE grants g SET sweep_at = :now::timestamptz + interval '1 minute' WHERE id IN (
         SELECT id FROM grants WHERE sweep_at <= :now AND org_id <> ALL(:exceptOrgIds)
         ORDER BY sweep_at LIMIT :limit FOR UPDATE SKIP LOCKED)
       RETURNING ${columns}`,
      { now: new Date(), exceptOrgIds, limit },
    );
  }

  async insert(grant: Partial<GrantEntity>): Promise<void> {
    await this.rows.insert(grant);
  }

  /** Gives an account a grant without tokens, unless it has one from this registration. */
  async enrol(grant: Account & Owner & { registrationId: string }): Promise<void> {
    await this.database.query(
      `DELETE FROM grants WHERE ${isAccount} AND registration_id <> :registrationId`,
      grant,
    );
    await this.database.query(
      `INSERT INTO grants (id, org_id, project_id, connector_id, user_id, holder_id, registration_id, state, renewable)
       VALUES (gen_random_uuid(), :orgId, :projectId, :connectorId, :userId, :accountId, :registrationId, 'connected', true)
       ON CONFLICT DO NOTHING`,
      grant,
    );
  }

  /** Deletes a grant, and gives it as it was at that moment. */
  remove(account: Account): Promise<GrantEntity | undefined> {
    return this.database.transaction(async () => {
      const sql = `DELETE FROM grants g WHERE ${isAccount} RETURNING ${columns}`;
      const [grant] = await this.database.query<GrantEntity>(sql, account);
      if (grant) await this.announce(grant);
      return grant;
    });
  }

  async removeAll(owner: RemovedOwner): Promise<void> {
    await this.rows.delete(owner);
  }

  /** Grants in use are refreshed ahead of time. Idle ones are only kept alive. */
  async noteUse(id: string): Promise<void> {
    await this.database.query(
      `UPDATE grants SET used_at = now(), sweep_at = least(sweep_at, coalesce(retry_at, refresh_at))
       WHERE id = :id AND tokens IS NOT NULL`,
      { id },
    );
  }

  async wantScopes(id: string, wantedScopes: string[]): Promise<void> {
    await this.rows.update(id, { wantedScopes });
  }

  async endBackOff(connectorIds: string[]): Promise<void> {
    await this.database.query(
      `UPDATE grants SET retry_at = NULL, sweep_at = now()
       WHERE connector_id = ANY(:connectorIds) AND retry_at IS NOT NULL`,
      { connectorIds },
    );
  }

  open(grant: GrantEntity): StoredTokens | undefined {
    return grant.tokens ? JSON.parse(this.vault.open(tokensField, grant, grant.tokens)) : undefined;
  }

  seal(
    grant: Pick<GrantEntity, 'id' | 'orgId'>,
    { accessToken, refreshToken }: StoredTokens,
  ): GrantEntity['tokens'] {
    return this.vault.seal(tokensField, grant, JSON.stringify({ accessToken, refreshToken }));
  }

  /** False if the grant has gone, or has other tokens, since it was read. */
  update(grant: GrantEntity, values: Partial<GrantEntity>): Promise<boolean> {
    const write = async (): Promise<boolean> => {
      const { id, version } = grant;
      const next = values.tokens === undefined ? values : { ...values, version: version + 1 };
      const { affected } = await this.rows.update({ id, version }, next);
      return affected === 1;
    };
    if ((values.state ?? grant.state) === grant.state) return write();
    return this.database.transaction(async () => {
      const written = await write();
      if (written) await this.announce(grant);
      if (written && values.state === ended.state)
        await this.events.emit(grantNeedsReconnect, grant);
      return written;
    });
  }

  /** The row stays, so that its owner is told to reconnect. */
  end(grant: GrantEntity, problem: string): Promise<boolean> {
    return this.update(grant, { ...ended, problem });
  }

  /** Ends registrations and every grant that they produced. */
  async endRegistrations(project: { id: string; orgId: string }, ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    const problem = "The connector's server, provider or client changed.";
    await this.database.transaction(async () => {
      await this.registrations.end(ids);
      for (const grant of await this.rows.findBy({
        registrationId: In(ids),
        state: Not(ended.state),
      }))
        await this.events.emit(grantNeedsReconnect, grant);
      await this.rows.update(
        { registrationId: In(ids) },
        { ...ended, problem, version: () => 'version + 1' },
      );
      await this.announce({ orgId: project.orgId, projectId: project.id, userId: null });
    });
  }

  announce({ orgId, projectId, userId }: Owner): Promise<void> {
    return this.changes.record(
      userId ? { type: 'user', orgId, userId } : { type: 'project', orgId, projectId },
    );
  }
}
