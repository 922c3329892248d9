import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Disconnection, GangwayError } from '#contracts';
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
    this.operations.handle('connections.ticket', async ({ connector }, { principal }) =>
      this.consents.issue(principal, await this.permits.connector(principal, connector), false),
    );
    this.operations.handle('connections.consent', ({ consentId }, { principal }) =>
      this.consents.status(principal.userId, consentId),
    );
    this.operations.handle('connections.disconnect', async ({ connector }, { principal }) => {
      const target = await this.ownTarget(principal, connector);
      const account = firstAccount(target.connector.id, principal.userId);
      const audit = () => this.audit(target, account, principal.userId, 'disconnect');
      return { revocation: (await this.disconnect(target, account, audit)).revocation };
    });
  }

  connect(checked: CheckedConsent, grant: NewGrant): Promise<void> {
    const { consent, account } = checked;
    return this.database.transaction(async () => {
      const values = { step: 'connected', verifier: null, heldGrant: null } as const;
      const from = consent.byLink ? 'held' : 'returned';
      if (!(await this.store.advance(consent.id, from, values))) throw disconnectedMeanwhile();
      await this.grants.connect(checked, account, grant);
      await this.audit(checked, account, consent.userId, 'connect');
    });
  }

  /** With no user, the shared account. `removed` says whether it had a grant. */
  disconnectAsAdmin(
    target: AdminTarget,
    userId: string | null,
  ): Promise<Disconnection & { removed: boolean }> {
    const account = firstAccount(target.connector.id, userId);
    const event = {
      action: 'connector.disconnect',
      accountId: account.accountId,
      detail: { userId },
    };
    return this.disconnect(target, account, () => this.admin.audit(target, event));
  }

  /** The grant is deleted before the provider is told, so this works while the provider is down. */
  private async disconnect(
    target: Target,
    account: Account,
    audit: () => Promise<void>,
  ): Promise<Disconnection & { removed: boolean }> {
    const { connectorId, accountId } = account;
    const grant = await this.database.transaction(async () => {
      await this.store.fail({ connectorId, accountId }, disconnectedMeanwhile().message);
      const removed = await this.grants.remove(target, account);
      if (removed) await audit();
      return removed;
    });
    if (!grant) return { revocation: 'no_grant', removed: false };
    return { revocation: await this.revocations.now(target.project, grant), removed: true };
  }

  /** A person can remove their own grant even after policy has hidden the connector from them. */
  private async ownTarget(principal: Principal, slug: string): Promise<Target> {
    const project = await this.permits.projectOf(principal);
    const connector = project.connectors.get(slug);
    if (connector && (await this.grantStore.find(firstAccount(connector.id, principal.userId))))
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
