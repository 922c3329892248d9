import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Disconnection, GangwayError } from '#contracts';
import { Permits } from '../../projects/callers/permits.ts';
import type { Principal } from '../../projects/callers/principals.ts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { CardStore } from '../../runs/cards/card.store.ts';
import { Database } from '../../platform/database/database.ts';
import { GrantStore } from '../grants/grant.store.ts';
import { Grants, type NewGrant } from '../grants/grants.ts';
import { Revocations } from '../grants/revocations.ts';
import type { Target } from '../targets/target.ts';
import { Operations } from '../../platform/operations/operations.ts';
import { type Attempt, Consents } from './consents.ts';

const disconnected = 'The connection was removed meanwhile. Press Connect again.';

/** Connecting and disconnecting, with all that must happen in the same transaction. */
@Injectable()
export class Connections implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly operations: Operations,
    private readonly permits: Permits,
    private readonly auditLog: AuditLog,
    private readonly cards: CardStore,
    private readonly grants: Grants,
    private readonly store: GrantStore,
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
      return this.disconnect(target, principal.userId, () =>
        this.audit(target, principal.userId, 'disconnect'),
      );
    });
  }

  connect(attempt: Attempt, grant: NewGrant): Promise<void> {
    const { consent, holder } = attempt;
    return this.database.transaction(async () => {
      if (
        !(await this.consents.advance(consent.id, 'returned', {
          step: 'connected',
          verifier: null,
        }))
      ) {
        throw new GangwayError('conflict', disconnected);
      }
      const { switched } = await this.grants.connect(attempt, holder, grant);
      if (switched) await this.voidApprovals(attempt, holder);
      await this.audit(attempt, consent.userId, 'connect');
    });
  }

  /** The grant is deleted before the provider is told, so this works while the provider is down. */
  async disconnect(
    target: Target,
    holder: string | null,
    audit: () => Promise<unknown>,
  ): Promise<Disconnection> {
    const { project, connector } = target;
    const grant = await this.database.transaction(async () => {
      await this.consents.fail(
        { connectorId: connector.id, holderId: holder ?? connector.id },
        disconnected,
      );
      const removed = await this.grants.remove(target, holder);
      if (!removed) return undefined;
      await this.voidApprovals(target, holder);
      await audit();
      return removed;
    });
    return { revocation: grant ? await this.revocations.now(project, grant) : 'no_grant' };
  }

  /** A person can remove their own grant even after policy has hidden the connector from them. */
  private async ownTarget(principal: Principal, slug: string): Promise<Target> {
    const project = await this.permits.projectOf(principal);
    const connector = project.connectors.get(slug);
    if (connector && (await this.store.find(connector.id, principal.userId)))
      return { project, connector };
    return this.permits.connector(principal, slug);
  }

  /** An approval was given for a call as one account, and does not cover another. */
  private voidApprovals({ project, connector }: Target, holder: string | null): Promise<void> {
    return this.cards.voidApprovals({
      projectId: project.id,
      connector: connector.name,
      userId: holder ?? undefined,
    });
  }

  private audit(
    { project, connector }: Target,
    userId: string,
    action: 'connect' | 'disconnect',
  ): Promise<void> {
    const { orgId, id: projectId } = project;
    return this.auditLog.connection({
      orgId,
      projectId,
      userId,
      connector: connector.name,
      action,
    });
  }
}
