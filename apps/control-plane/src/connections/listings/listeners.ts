import { setTimeout as delay } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Drivers } from '#drivers';
import { FairPool, Lifecycle, log } from '#server';
import { Changes } from '../../platform/changes/changes.ts';
import { Claims, claimSql } from '../../platform/claims/claims.ts';
import { Database } from '../../platform/database/database.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { targetById } from '../targets/target.ts';
import { Discovery } from './discovery.ts';
import type { ListingTarget } from './listing-target.ts';
import { Listings } from './listing.store.ts';
import { Servers, type Visit } from './servers.ts';

type Post = ListingTarget & { epoch: number };

const electionMs = 1000;
const claimMs = 15_000;
const maxListeners = 2000;
const firstRetryMs = 500;
const lastRetryMs = 60_000;
/** A stream that lasted this long was healthy, so its end starts the backoff afresh. */
const healthyMs = 30_000;

/** SQL for whether some node holds the stream of the listing `l`. */
export const isListening = claimSql.isHeld(`'listener:' || l.connector_id`);

const readVacant = `
  SELECT l.org_id, l.project_id, l.connector_id, l.holder, l.epoch
  FROM listings l JOIN listing_contents c ON c.connector_id = l.connector_id AND c.hash = l.content_hash
  WHERE l.listens AND l.usable AND l.declined IS NULL AND (c.facts->>'announcesChanges')::boolean
    AND l.failure->>'code' IS DISTINCT FROM 'auth_expired' AND NOT ${isListening}
    AND l.org_id <> ALL ($2) ORDER BY random() LIMIT $1`;

/** Holds a stream open to each server with `live_updates`, on one node, to hear when its tools change. */
@Injectable()
export class Listeners implements OnModuleInit {
  private readonly held = new Map<string, { post: Post; dismiss: AbortController }>();
  private readonly streams = new FairPool({ size: maxListeners });

  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly claims: Claims,
    private readonly projects: Projects,
    private readonly listings: Listings,
    private readonly servers: Servers,
    private readonly drivers: Drivers,
    private readonly discovery: Discovery,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('elect listeners', electionMs, () => this.elect());
    const review = (): void => this.lifecycle.spawn('review listeners', () => this.review());
    const checkGrants = (concerns: (post: Post) => boolean): void => {
      for (const { post, dismiss } of this.held.values()) {
        if (!concerns(post)) continue;
        this.lifecycle.spawn("check a listener's grant", () => this.checkGrant(post, dismiss));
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
    for (const post of await this.database.prepared<Post>(readVacant, [room, this.streams.sated])) {
      const { connectorId, orgId } = post;
      if (this.held.has(connectorId) || !this.streams.admits([orgId])) continue;
      if (!(await this.visitFor(post))) continue;
      const leave = this.streams.take([orgId]);
      const dismiss = new AbortController();
      this.held.set(connectorId, { post, dismiss });
      this.lifecycle.spawn('listen for changes of tools', () =>
        this.claims
          .hold({ key: `listener:${connectorId}`, orgId, ms: claimMs }, (signal) =>
            this.keepListening(post, AbortSignal.any([signal, dismiss.signal])),
          )
          .finally(() => this.held.delete(connectorId))
          .finally(leave),
      );
    }
  }

  /** Dismisses the listeners whose connector was changed, disabled, suspended or deleted. */
  private async review(): Promise<void> {
    for (const { post, dismiss } of [...this.held.values()]) {
      if (!(await this.visitFor(post).catch(() => undefined))) dismiss.abort();
    }
  }

  /** A server need not close a stream whose token has been revoked, so the listener does. */
  private async checkGrant(post: Post, dismiss: AbortController): Promise<void> {
    const visit = await this.visitFor(post);
    if (visit?.connector.spec.auth !== 'oauth_shared') return;
    const leased = await this.servers.visit<{ ok: true }>(visit, async () => ({ ok: true }));
    if (!('failure' in leased) || leased.failure.code !== 'auth_expired') return;
    // The failed listing tells the admin, and keeps the post vacant until the next consent.
    await this.discovery.refresh(post, 'now').finally(() => dismiss.abort());
  }

  private async visitFor({
    projectId: id,
    orgId,
    connectorId,
    epoch,
  }: Post): Promise<Visit | undefined> {
    const visit = targetById(await this.projects.state({ id, orgId }), connectorId);
    const listing = (await this.listings.shared({ id, orgId })).get(connectorId);
    return visit?.project.isLive(visit.connector) && listing?.epoch === epoch ? visit : undefined;
  }

  private async keepListening(post: Post, signal: AbortSignal): Promise<void> {
    // Whatever changed while no stream was open went unheard, so each opening lists again.
    const changed = (): void => this.discovery.changed(post);
    const listener = { signal, onOpen: changed, onToolsChanged: changed };
    for (
      let retryMs = firstRetryMs;
      !signal.aborted;
      retryMs = Math.min(retryMs * 2, lastRetryMs)
    ) {
      const visit = await this.visitFor(post);
      if (!visit) return;
      const openedAt = Date.now();
      const driver = this.drivers.of(visit.connector.spec);
      if (!driver.listen) return this.standDown(post, visit, 'Its driver cannot listen.');
      const end = await this.servers.visit(visit, (endpoint) => driver.listen!(endpoint, listener));
      if ('reason' in end) return this.standDown(post, visit, end.reason);
      if (Date.now() - openedAt > healthyMs) retryMs = firstRetryMs;
      await delay(retryMs * (1 + Math.random() / 2), null, { signal }).catch(() => undefined);
    }
  }

  private async standDown(
    { connectorId, projectId, epoch }: Post,
    visit: Visit,
    reason: string,
  ): Promise<void> {
    log.warn({ projectId, connector: visit.connector.name, reason }, 'A listener stood down');
    await this.database.query(
      'UPDATE listings SET declined = $3 WHERE connector_id = $1 AND epoch = $2',
      [connectorId, epoch, reason],
    );
  }
}
