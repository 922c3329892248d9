import { Injectable } from '@nestjs/common';
import { GangwayError, listsPerUser } from '#contracts';
import type { Listing, ListingFailure } from '#drivers';
import { Lifecycle, log, pauseIfLong } from '#server';
import { Changes } from '../../platform/changes/changes.ts';
import { type Claim, ClaimStore } from '../../platform/claims/claim.store.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { GrantStore } from '../grants/grant.store.ts';
import { targetById } from '../targets/target.ts';
import { CatalogStore } from '../tools/catalog.store.ts';
import { contentOf } from '../tools/content.ts';
import { ToolRecords } from '../tools/tool-records.ts';
import { type ListingTarget, targetKey } from './listing-target.ts';
import { type BegunListing, ListingStore, type RefreshEnd } from './listing.store.ts';
import { Servers, type Visit } from './servers.ts';

/** One refresh of a listing, under its claim. */
interface Refresh extends Visit {
  target: ListingTarget;
  begun: BegunListing;
  claim: Claim;
  connectedAt?: string;
}

const claimMs = 20_000;
const claimPollMs = 200;
const maxWaitMs = 1500;
const firstRetryMs = 2000;
const lastRetryMs = 5 * 60_000;
const outdatedRetryMs = 1000;
/** However short a server's `ttlMs` is, it is not listed more often than this. */
const minTtlMs = 5000;

/** Makes one listing under its claim, and stores what it found. */
@Injectable()
export class Lister {
  constructor(
    private readonly claims: ClaimStore,
    private readonly changes: Changes,
    private readonly projects: Projects,
    private readonly grants: GrantStore,
    private readonly listings: ListingStore,
    private readonly catalogs: CatalogStore,
    private readonly records: ToolRecords,
    private readonly servers: Servers,
    private readonly lifecycle: Lifecycle,
  ) {}

  /** Lists if the listing is due. If another node is at it, waits for that node first. */
  async listIfDue(target: ListingTarget): Promise<void> {
    const claim = { key: `listing:${targetKey(target)}`, orgId: target.orgId, ms: claimMs };
    const work = async (signal: AbortSignal, held: Claim): Promise<true> => {
      // Under the claim, or a node that finds it due would put it to rest first.
      if (target.whileDisabled) await this.listings.request(target, 'now');
      const dueInMs = await this.listings.dueInMs(target);
      if (dueInMs > maxWaitMs) return true;
      if (dueInMs > 0 && !(await this.lifecycle.pause(dueInMs))) return true;
      // Nothing else would start a user's listing again after an edit or a consent has voided it.
      while (await this.list(target, held, signal));
      return true;
    };
    while (!this.lifecycle.stopping.aborted && !(await this.claims.hold(claim, work))) {
      await this.lifecycle.pause(claimPollMs);
    }
  }

  /** Says whether the refresh was voided meanwhile. */
  private async list(target: ListingTarget, claim: Claim, signal: AbortSignal): Promise<boolean> {
    const begun = await this.listings.begin(target);
    if (!begun) return false;
    await this.carryOut(target, begun, claim, signal);
    const now = await this.listings.read(target);
    return now !== undefined && now.generation !== begun.generation && !signal.aborted;
  }

  private async carryOut(
    target: ListingTarget,
    begun: BegunListing,
    claim: Claim,
    signal: AbortSignal,
  ): Promise<void> {
    // The settings must be at least as new as the refresh's generation.
    await this.changes.poll();
    const state = await this.projects.state({ id: target.projectId, orgId: target.orgId });
    const found = targetById(state, target.connectorId);
    const { user, accountId } = target;
    const wanted = found?.connector.spec.enabled || target.whileDisabled;
    if (!found || !wanted || listsPerUser(found.connector.spec) !== Boolean(user)) {
      return this.listings.rest(begun);
    }
    if (state.isSuspended(found.connector)) return;

    const account = user && (await this.grants.accountsAt(found, user.id)).withId(accountId);
    const connectedAt = account?.grant.connectedAt.toISOString();
    const refresh = { ...found, user, accountId, target, begun, claim, connectedAt };
    const outcome = await this.servers.list(refresh, signal);
    if (signal.aborted) return this.listings.request(target, 'now');
    if ('failure' in outcome) return this.fail(refresh, outcome.failure);
    await this.store(refresh, outcome.listing, outcome.ttlMs).catch((error: unknown) => {
      if (!(error instanceof GangwayError) || error.code !== 'config_error') throw error;
      return this.fail(refresh, { code: error.code, step: 'list', message: error.message });
    });
  }

  private async store(refresh: Refresh, listing: Listing, ttlMs = Infinity): Promise<void> {
    const { project, connector, begun } = refresh;
    await pauseIfLong();
    const content = await contentOf(project.orgId, listing);
    const changed = content.hash !== begun.contentHash;
    const freshMs = Math.max(ttlMs, minTtlMs) * (1 + Math.random() / 8);
    // A server that says so on every reply would otherwise be listed without pause.
    const nextInMs =
      changed && listing.outdated
        ? outdatedRetryMs
        : Math.min(freshMs, connector.spec.refreshIntervalMs);
    await this.end(refresh, { contentHash: content.hash, nextInMs }, async () => {
      if (changed) {
        await this.records.add(refresh, content);
        // With one identity, nothing else holds a content. With many, only the replaced one is checked.
        if (!refresh.user) await this.records.dropUnused(refresh.target);
        else if (begun.contentHash)
          await this.records.dropUnused(refresh.target, begun.contentHash);
      }
      if (changed || !begun.usable) await this.announce(refresh);
    });
  }

  /** The tools of the last listing that worked stay as they are. */
  private async fail(refresh: Refresh, failure: ListingFailure): Promise<void> {
    const { connector, begun, target } = refresh;
    const backoff = Math.min(firstRetryMs * 2 ** begun.failures, lastRetryMs);
    const nextInMs = Math.min(backoff * (1 + Math.random() / 4), connector.spec.refreshIntervalMs);
    if (begun.failure?.code !== failure.code) {
      const { code, step, message: cause } = failure;
      log.warn(
        { projectId: target.projectId, connector: connector.name, code, step, cause },
        'A listing failed',
      );
    }
    await this.end(refresh, { failure, nextInMs }, async () => {
      if (!begun.usable && begun.failure?.code !== failure.code) await this.announce(refresh);
    });
  }

  private async end(refresh: Refresh, end: RefreshEnd, write: () => Promise<void>): Promise<void> {
    const { connector, claim, begun, connectedAt } = refresh;
    await this.catalogs.locked(connector.id, async () => {
      if (!(await this.claims.renew(claim, claimMs))) return;
      if (await this.listings.end(begun, { ...end, connectedAt })) await write();
    });
  }

  private announce({ target: { orgId, projectId, user } }: Refresh): Promise<void> {
    return this.changes.record(
      user ? { type: 'user', orgId, userId: user.id } : { type: 'project', orgId, projectId },
    );
  }
}
