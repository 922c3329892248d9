import { setTimeout as delay } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { authOf } from '#contracts';
import { Drivers } from '#drivers';
import { FairPool, Lifecycle, log } from '#server';
import { Changes } from '../../platform/changes/changes.ts';
import { ClaimStore } from '../../platform/claims/claim.store.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { targetById } from '../targets/target.ts';
import { Discovery } from './discovery.ts';
import { type ListenerTarget, ListingStore } from './listing.store.ts';
import { Servers, type Visit } from './servers.ts';

const electionMs = 1000;
const claimMs = 15_000;
const maxListeners = 2000;
const firstRetryMs = 500;
const lastRetryMs = 60_000;
/** A stream that lasted this long was healthy, so its end starts the backoff afresh. */
const healthyMs = 30_000;

/** Holds a stream open to each server with `live_updates`, on one node, to hear when its tools change. */
@Injectable()
export class Listeners implements OnModuleInit {
  private readonly held = new Map<string, { target: ListenerTarget; dismiss: AbortController }>();
  private readonly streams = new FairPool({ size: maxListeners });

  constructor(
    private readonly changes: Changes,
    private readonly claims: ClaimStore,
    private readonly projects: Projects,
    private readonly listings: ListingStore,
    private readonly servers: Servers,
    private readonly drivers: Drivers,
    private readonly discovery: Discovery,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('elect listeners', electionMs, () => this.elect());
    const review = (): void => this.lifecycle.spawn('review listeners', () => this.review());
    const checkGrants = (concerns: (target: ListenerTarget) => boolean): void => {
      for (const { target, dismiss } of this.held.values()) {
        if (!concerns(target)) continue;
        this.lifecycle.spawn("check a listener's grant", () => this.checkGrant(target, dismiss));
      }
    };
    this.changes.subscribe({
      polled: ({ changes }) => {
        if (changes.some(({ type }) => type === 'project' || type === 'organisation')) review();
        const edited = changes.flatMap((change) =>
          change.type === 'project' ? change.projectId : [],
        );
        if (edited.length > 0) checkGrants(({ projectId }) => edited.includes(projectId));
      },
      lost: () => {
        review();
        checkGrants(() => true);
      },
    });
  }

  private async elect(): Promise<void> {
    await this.review();
    const room = Math.min(this.streams.free, 100);
    for (const target of await this.listings.withoutListener(this.streams.sated, room)) {
      const { connectorId, orgId } = target;
      if (this.held.has(connectorId) || !this.streams.admits([orgId])) continue;
      if (!(await this.visitFor(target))) continue;
      const leave = this.streams.take([orgId]);
      const dismiss = new AbortController();
      this.held.set(connectorId, { target, dismiss });
      this.lifecycle.spawn('listen for changes of tools', () =>
        this.claims
          .hold({ key: `listener:${connectorId}`, orgId, ms: claimMs }, (signal) =>
            this.keepListening(target, AbortSignal.any([signal, dismiss.signal])),
          )
          .finally(() => this.held.delete(connectorId))
          .finally(leave),
      );
    }
  }

  /** Dismisses the listeners whose connector was changed, disabled, suspended or deleted. */
  private async review(): Promise<void> {
    for (const { target, dismiss } of [...this.held.values()]) {
      if (!(await this.visitFor(target).catch(() => undefined))) dismiss.abort();
    }
  }

  /** A server need not close a stream whose token has been revoked, so the listener does. */
  private async checkGrant(target: ListenerTarget, dismiss: AbortController): Promise<void> {
    const visit = await this.visitFor(target);
    if (!visit || !authOf(visit.connector.spec).needsConsent) return;
    const leased = await this.servers.visit<{ ok: true }>(visit, async () => ({ ok: true }));
    if (!('failure' in leased) || leased.failure.code !== 'auth_expired') return;
    // The failed listing tells the admin, and keeps other nodes from listening until the next consent.
    await this.discovery.refresh(target, 'now').finally(() => dismiss.abort());
  }

  private async visitFor({
    projectId: id,
    orgId,
    connectorId,
    generation,
  }: ListenerTarget): Promise<Visit | undefined> {
    const visit = targetById(await this.projects.state({ id, orgId }), connectorId);
    const listing = (await this.listings.shared({ id, orgId })).get(connectorId);
    return visit?.project.isLive(visit.connector) && listing?.generation === generation
      ? visit
      : undefined;
  }

  private async keepListening(target: ListenerTarget, signal: AbortSignal): Promise<void> {
    // Whatever changed while no stream was open went unheard, so each opening lists again.
    const changed = (): void => this.discovery.changed(target);
    const listener = { signal, onOpen: changed, onToolsChanged: changed };
    for (
      let retryMs = firstRetryMs;
      !signal.aborted;
      retryMs = Math.min(retryMs * 2, lastRetryMs)
    ) {
      const visit = await this.visitFor(target);
      if (!visit) return;
      const openedAt = Date.now();
      const driver = this.drivers.of(visit.connector.spec);
      if (!driver.listen) return this.standDown(target, visit, 'Its driver cannot listen.');
      const end = await this.servers.visit(visit, (endpoint) => driver.listen!(endpoint, listener));
      if ('reason' in end) return this.standDown(target, visit, end.reason);
      if (Date.now() - openedAt > healthyMs) retryMs = firstRetryMs;
      await delay(retryMs * (1 + Math.random() / 2), null, { signal }).catch(() => undefined);
    }
  }

  private async standDown(
    target: ListenerTarget,
    { connector }: Visit,
    reason: string,
  ): Promise<void> {
    log.warn(
      { projectId: target.projectId, connector: connector.name, reason },
      'A listener stood down',
    );
    await this.listings.decline(target, reason);
  }
}
