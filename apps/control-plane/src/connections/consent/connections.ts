import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type AccountChange, type Disconnection, GangwayError } from '#contracts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Database } from '../../platform/database/database.ts';
import { Operations } from '../../platform/operations/operations.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { Permits } from '../../projects/callers/permits.ts';
import { GrantStore } from '../grants/grant.store.ts';
import { Grants, type NewGrant } from '../grants/grants.ts';
import { Revocations } from '../grants/revocations.ts';
import { type Account, firstAccount } from '../targets/account.ts';
import { type AdminTarget, ConnectorAdmin } from '../targets/connector-admin.ts';
import type { Target } from '../targets/target.ts';
import { ConsentStore } from './consent.store.ts';
import { type CheckedConsent, Consents } from './consents.ts';

export function disconnectedMeanwhile(): GangwayError {
  return new GangwayError('conflict', 'The connection was removed meanwhile. Connect again.');
}

/** Of several outcomes, the one that the person most needs to hear of. */
const worstFirst = ['failed', 'unsupported', 'revoked'] as const;

/** Connecting and disconnecting, with all that must happen in the same transaction. */
@Injectable()
export class Connections implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly operations: Operations,
    private readonly permits: Permits,
    private readonly auditLog: AuditLog,
    private readonly admin: ConnectorAdmin,
    private readonly grants: Grants,
    private readonly grantStore: GrantStore,
    private readonly store: ConsentStore,
    private readonly revocations: Revocations,
    private readonly consents: Consents,
  ) {}

  onModuleInit(): void {
    this.operations.handle('connections.ticket', async ({ connector, ...which }, { principal }) =>
      this.consents.issue(
        principal,
        await this.permits.connector(principal, connector),
        false,
        undefined,
        which,
      ),
    );
    this.operations.handle('connections.consent', ({ consentId }, { principal }) =>
      this.consents.status(principal.userId, consentId),
    );
    this.operations.handle('connections.change', async (request, { principal }) => {
      const target = await this.permits.connector(principal, request.connector);
      await this.change(target, principal.userId, request.account, request.change);
      return {};
    });
    this.operations.handle(
      'connections.disconnect',
      async ({ connector, account }, { principal }) => {
        const { userId } = principal;
        const target = await this.ownTarget(principal, connector);
        const { revocation } = await this.disconnect(target, userId, account, (removed) =>
          this.audit(target, removed, userId, 'disconnect'),
        );
        return { revocation };
      },
    );
  }

  connect(checked: CheckedConsent, grant: NewGrant): Promise<void> {
    const { consent, account } = checked;
    return this.database.transaction(async () => {
      const values = { step: 'connected', verifier: null, heldGrant: null } as const;
      const from = consent.byLink ? 'held' : 'returned';
      if (!(await this.store.advance(consent.id, from, values))) throw disconnectedMeanwhile();
      const connected = await this.grants.connect(checked, account, grant);
      await this.store.advance(consent.id, 'connected', { accountId: connected.accountId });
      await this.audit(checked, connected, consent.userId, 'connect');
    });
  }

  /** With no user, the shared account. With no account, all of the user's. `removed` counts grants. */
  disconnectAsAdmin(
    target: AdminTarget,
    userId: string | null,
    account?: string,
  ): Promise<Disconnection & { removed: number }> {
    return this.disconnect(target, userId, account, ({ accountId }) =>
      this.admin.audit(target, { action: 'connector.disconnect', accountId, detail: { userId } }),
    );
  }

  private change(
    target: Target,
    userId: string,
    named: string,
    change: AccountChange,
  ): Promise<void> {
    return this.database.transaction(async () => {
      const own = await this.grantStore.lockedAccounts(target, userId);
      const { id, grant } = own.named(named);
      if (change.name && own.isTaken(change.name, id)) {
        throw new GangwayError(
          'conflict',
          `Another of your accounts there is named "${change.name}".`,
        );
      }
      await this.grantStore.change(grant, change);
    });
  }

  /** Grants are deleted before the provider is told, so this works while the provider is down. */
  private async disconnect(
    target: Target,
    userId: string | null,
    named: string | undefined,
    audit: (account: Account) => Promise<void>,
  ): Promise<Disconnection & { removed: number }> {
    const first = firstAccount(target.connector.id, userId);
    const { connectorId } = first;
    const grants = await this.database.transaction(async () => {
      const own = userId ? await this.grantStore.accountsAt(target, userId) : undefined;
      const only = !own ? first.accountId : named === undefined ? undefined : own.named(named).id;
      const consents = only ? { accountId: only } : { userId: userId! };
      await this.store.fail({ connectorId, ...consents }, disconnectedMeanwhile().message);
      // Read again, since a consent that was ending has added its account by now.
      const held = only ? [] : await this.grantStore.ofUser(target.project.id, userId!);
      const accounts = only
        ? [{ ...first, accountId: only }]
        : held.filter((grant) => grant.connectorId === connectorId);
      const removed = [];
      for (const { accountId } of accounts) {
        const grant = await this.grants.remove(target, { ...first, accountId });
        if (!grant) continue;
        await audit(grant);
        removed.push(grant);
      }
      return removed;
    });
    const outcomes = await Promise.all(
      grants.map((grant) => this.revocations.now(target.project, grant)),
    );
    const revocation = worstFirst.find((outcome) => outcomes.includes(outcome)) ?? 'no_grant';
    return { revocation, removed: grants.length };
  }

  /** A person can remove their own grant even after policy has hidden the connector from them. */
  private async ownTarget(principal: Principal, slug: string): Promise<Target> {
    const project = await this.permits.projectOf(principal);
    const connector = project.connectors.get(slug);
    if (
      connector &&
      (await this.grantStore.accountsAt({ project, connector }, principal.userId)).default
    )
      return { project, connector };
    return this.permits.connector(principal, slug);
  }

  private audit(
    { project, connector }: Target,
    { accountId }: Account,
    userId: string,
    action: 'connect' | 'disconnect',
  ): Promise<void> {
    const where = { orgId: project.orgId, projectId: project.id, connector: connector.name };
    return this.auditLog.connection({ ...where, userId, accountId, action });
  }
}
