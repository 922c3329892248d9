import { randomUUID } from 'node:crypto';
import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { In, MoreThan } from 'typeorm';
import {
  cardLifeMs,
  consentPath,
  type ConsentStatus,
  type ConsentTicket,
  GangwayError,
} from '#contracts';
import { hashToken, newToken } from '#crypto';
import { type ControlPlaneSettings, Lifecycle, SETTINGS } from '#server';
import { Permits } from '../../projects/callers/permits.ts';
import { type Principal, Principals } from '../../projects/callers/principals.ts';
import { Database } from '../../platform/database/database.ts';
import { hasPassed } from '../grants/schedule.ts';
import { bindingChanged, type Target, targetById } from '../targets/target.ts';
import { ConsentEntity, type ConsentStep } from './consent.entity.ts';

/** A consent, with who it is for and what it connects as they are now. */
export interface Attempt extends Target {
  consent: ConsentEntity;
  principal: Principal;
  /** Null when the grant will be the connector's own. */
  holder: string | null;
}

const unfinished: ConsentStep[] = ['issued', 'away', 'returned'];
const keptPerUser = 20;

export function ticketSpent(): GangwayError {
  return new GangwayError(
    'not_found',
    'This request was used or has expired. Press Connect again.',
  );
}

export function statusOf({ step, message, expiresAt }: ConsentEntity): ConsentStatus {
  if (step === 'connected') return { state: 'connected' };
  if (step === 'failed') return { state: 'failed', message: message ?? undefined };
  if (!hasPassed(expiresAt)) return { state: 'pending' };
  return {
    state: 'expired',
    message: 'The sign-in was not finished in time. Press Connect again.',
  };
}

function holderIdOf({ connector }: Target, userId: string): string {
  return connector.spec.auth === 'oauth' ? userId : connector.id;
}

/** Issues tickets, and keeps track of how each attempt to connect stands. */
@Injectable()
export class Consents implements OnApplicationBootstrap {
  constructor(
    @Inject(SETTINGS) private readonly settings: ControlPlaneSettings,
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
    private readonly principals: Principals,
    private readonly permits: Permits,
  ) {}

  onApplicationBootstrap(): void {
    this.lifecycle.every('sweep consents', 600_000, () =>
      this.database.query(`DELETE FROM consents WHERE expires_at < now() - interval '1 hour'`),
    );
  }

  async issue(principal: Principal, target: Target, asAdmin: boolean): Promise<ConsentTicket> {
    await this.checkAllowed(principal, target, asAdmin);
    const { orgId, userId, subject } = principal;
    const [id, ticket] = [randomUUID(), newToken()];
    const expiresAt = new Date(Date.now() + cardLifeMs);
    await this.database.query(
      `DELETE FROM consents WHERE id IN (
         SELECT id FROM consents WHERE user_id = $1 ORDER BY expires_at DESC OFFSET $2)`,
      [userId, keptPerUser - 1],
    );
    await this.database.repository(ConsentEntity).insert({
      ...{ id, orgId, userId, asAdmin, expiresAt },
      subject: subject as object,
      connectorId: target.connector.id,
      holderId: holderIdOf(target, userId),
      step: 'issued',
      ticketHash: hashToken(ticket),
    });
    const popupUrl = this.settings.public_url + consentPath;
    return { ticket, consentId: id, popupUrl, expiresAt: expiresAt.toISOString() };
  }

  async status(userId: string, id: string): Promise<ConsentStatus> {
    const consent = await this.database.repository(ConsentEntity).findOneBy({ id, userId });
    return consent ? statusOf(consent) : { state: 'expired', message: ticketSpent().message };
  }

  async byTicket(ticket: string): Promise<Attempt> {
    const consent = await this.database.repository(ConsentEntity).findOneBy({
      ticketHash: hashToken(ticket),
      step: 'issued',
      expiresAt: MoreThan(new Date()),
    });
    if (!consent) throw ticketSpent();
    return this.attempt(consent);
  }

  /** Checks again, at each step, that the person may still connect this connector. */
  async attempt(consent: ConsentEntity): Promise<Attempt> {
    const principal = await this.principals.of(consent.subject);
    const target = targetById(await this.permits.projectOf(principal), consent.connectorId);
    if (!target || holderIdOf(target, consent.userId) !== consent.holderId) throw bindingChanged();
    await this.checkAllowed(principal, target, consent.asAdmin);
    const holder = consent.holderId === consent.userId ? consent.userId : null;
    return { ...target, consent, principal, holder };
  }

  /** Moves a consent on. Of several callers, only one finds it at `from`. */
  async advance(
    id: string,
    from: ConsentStep,
    values: Omit<Partial<ConsentEntity>, 'subject'>,
  ): Promise<boolean> {
    const { affected } = await this.database
      .repository(ConsentEntity)
      .update({ id, step: from }, values);
    return affected === 1;
  }

  /** A consent that has already ended keeps its outcome. */
  async fail(
    which: { id: string } | { connectorId: string; holderId: string },
    message: string,
  ): Promise<void> {
    await this.database
      .repository(ConsentEntity)
      .update({ ...which, step: In(unfinished) }, { step: 'failed', message, verifier: null });
  }

  private async checkAllowed(
    principal: Principal,
    { project, connector }: Target,
    asAdmin: boolean,
  ): Promise<void> {
    const { auth, displayName } = connector.spec;
    if (!asAdmin) {
      if (principal.barred) throw principal.barred;
      await this.permits.connector(principal, connector.name);
    } else if (!principal.projectAdmin) {
      throw new GangwayError('forbidden', 'This needs an admin of the project.');
    } else if (project.suspended || project.suspendedConnectors.has(connector.name)) {
      throw new GangwayError('conflict', `${displayName} is suspended. Lift that first.`);
    }
    if (auth === 'oauth' || (auth === 'oauth_shared' && asAdmin)) return;
    const why =
      auth === 'oauth_shared' ? 'An admin connects it for everyone' : 'It needs no consent';
    throw new GangwayError(
      'invalid_request',
      `${displayName} has no account for you to connect. ${why}.`,
    );
  }
}
