import { setTimeout as delay } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import {
  type CatalogTool,
  GangwayError,
  type GrantSummary,
  isConnectable,
  listsPerUser,
  readJson,
  type ToolSet,
} from '#contracts';
import type { AccountAccess, ConnectorAccess } from '#contracts/internal';
import { Changes } from '../../platform/changes/changes.ts';
import { Operations } from '../../platform/operations/operations.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { Permits } from '../../projects/callers/permits.ts';
import type { ProjectState, StoredConnector } from '../../projects/resources/project-state.ts';
import { GrantStore } from '../grants/grant.store.ts';
import { OwnAccounts, summaryOf } from '../grants/own-accounts.ts';
import { Discovery } from '../listings/discovery.ts';
import { listingTarget, type ListingTarget, targetKey } from '../listings/listing-target.ts';
import { type ListingState, ListingStore } from '../listings/listing.store.ts';
import { accountFor } from '../targets/account.ts';
import { ToolViewStore, type Withheld } from '../tools/tool-views.store.ts';
import { toolSetKey, ToolSets } from './tool-sets.ts';

type Viewer = Pick<Principal, 'userId' | 'user'>;

/** How one user stands with one connector, as one account. */
interface Standing {
  connector: StoredConnector;
  target: ListingTarget;
  accountId?: string;
  /** Set for an account that the user has connected. */
  name?: string;
  grant?: GrantSummary;
  isDefault: boolean;
  listing?: ListingState;
}

/** How long a caller waits for a listing that it lacks. */
const patienceMs = 2000;
/** A user who has just connected is waiting for that very server. */
const connectedPatienceMs = 8000;
const justConnectedMs = 30_000;

function canList({ connector, grant }: Standing): boolean {
  return (
    !isConnectable(connector.spec) || (grant !== undefined && grant.state !== 'needs_reconnect')
  );
}

/** Whether nothing has been tried yet with the present URL and consent. */
function untried({ target, listing, grant }: Standing): boolean {
  const connectedAt = (target.user && grant?.connectedAt) ?? null;
  if (!listing || listing.connectedAt !== connectedAt) return true;
  return !listing.usable && !listing.failure;
}

function accountAccess(standing: Standing): AccountAccess {
  const { connector, accountId, grant, listing } = standing;
  const known = { accountId, grant };
  if (!canList(standing)) return { ...known, status: grant ? 'needs_reconnect' : 'not_connected' };
  if (listing?.usable)
    return { ...known, status: 'connected', toolSet: toolSetKey(connector, listing) };
  if (untried(standing)) return { ...known, status: 'listing' };
  const refused = grant && listing?.failure?.code === 'auth_expired' && !listing.failure.forbidden;
  return { ...known, status: refused ? 'needs_reconnect' : 'unavailable' };
}

function accessOf(standings: Standing[]): ConnectorAccess[] {
  return [...Map.groupBy(standings, ({ connector }) => connector.name)].map(([slug, own]) => {
    const accounts = own.flatMap((standing) => {
      const { accountId: id, name, grant } = standing;
      return id && name && grant ? { ...accountAccess(standing), id, name, grant } : [];
    });
    const chosen = accountAccess(own.find(({ isDefault }) => isDefault)!);
    return { slug, ...chosen, accounts: accounts.length > 0 ? accounts : undefined };
  });
}

/** Which tools each user is offered by each connector. */
@Injectable()
export class Catalog {
  constructor(
    private readonly changes: Changes,
    private readonly grants: GrantStore,
    private readonly listings: ListingStore,
    private readonly discovery: Discovery,
    private readonly toolSets: ToolSets,
    private readonly views: ToolViewStore,
    operations: Operations,
    permits: Permits,
  ) {
    operations.handle('catalog.tools', async ({ connector: slug, accountId }, { principal }) => {
      const { project, connector } = await permits.connector(principal, slug);
      return this.toolSet(project, connector, principal, accountId);
    });
    operations.handle(
      'catalog.changed',
      async ({ connector: slug, accountId, wait }, { principal }) => {
        const { project, connector } = await permits.connector(principal, slug);
        const target = await this.targetOf(project, connector, principal, accountId);
        if (wait) await discovery.refresh(target, 'soon');
        else discovery.changed(target);
        return {};
      },
    );
  }

  /**
   * It never waits for a listing that it has, even a stale one. One that it lacks gets a moment,
   * and is then reported as `listing`; a change follows when it arrives.
   */
  async accessFor(
    project: ProjectState,
    viewer: Viewer,
    connectors: StoredConnector[],
  ): Promise<ConnectorAccess[]> {
    const standings = await this.standings(project, viewer, connectors);
    const waits: Promise<unknown>[] = [];
    for (const standing of standings.filter(canList)) {
      const { target, listing, grant } = standing;
      if (!untried(standing)) {
        if (target.user && listing?.due) this.discovery.ensure(target);
        continue;
      }
      const { done, startedAt } = this.discovery.ensure(target, Boolean(target.user) || !listing);
      const justConnected = grant && Date.now() - Date.parse(grant.connectedAt) < justConnectedMs;
      const patience = justConnected ? connectedPatienceMs : patienceMs;
      // Once a listing has been under way for long, later callers do not wait for it.
      const ms = Math.min(patience, startedAt + patience + patienceMs - Date.now());
      if (ms > 0) waits.push(Promise.race([done, delay(ms, null, { ref: false })]));
    }
    if (waits.length === 0) return accessOf(standings);
    await Promise.all(waits);
    await this.changes.poll();
    return this.accessAsKnown(project, viewer, connectors);
  }

  /** As `accessFor`, but it starts no listing. */
  async accessAsKnown(
    project: ProjectState,
    viewer: Viewer,
    connectors: StoredConnector[],
  ): Promise<ConnectorAccess[]> {
    return accessOf(await this.standings(project, viewer, connectors));
  }

  /** Resolves when each of the project's connectors with one identity has been tried. */
  async settled(projectId: string): Promise<void> {
    const targets = await this.listings.sharedTargets(projectId);
    await Promise.all(targets.map((target) => this.discovery.settle(target)));
  }

  /** Lists a connector with one identity afresh, when its server is known to have changed. */
  relist(project: ProjectState, connector: StoredConnector): Promise<void> {
    return this.discovery.refresh(listingTarget(project, connector), 'now');
  }

  /** The union of each connector's listings, by connector id: active, exposed and reviewed tools. */
  knownTools(
    project: ProjectState,
    connectors: Iterable<StoredConnector> = project.connectors.values(),
  ): Promise<Map<string, CatalogTool[]>> {
    return this.toolSets.known(project.orgId, connectors);
  }

  /** The tools that `knownTools` leaves out, and why. */
  async withheldTools(
    connectors: StoredConnector[],
  ): Promise<(CatalogTool & { connectorId: string; cause: Withheld })[]> {
    const rows = connectors.length > 0 ? await this.views.withheld(connectors) : [];
    return rows.map(({ json, ...row }) => ({
      ...row,
      definition: readJson(json) as CatalogTool['definition'],
    }));
  }

  /** A user's tools of one connector. With no listing to offer, it fails with the diagnosis. */
  async toolSet(
    project: ProjectState,
    connector: StoredConnector,
    viewer: Viewer,
    accountId?: string,
  ): Promise<ToolSet> {
    const target = await this.targetOf(project, connector, viewer, accountId);
    // A listing may be replaced between the two reads.
    for (let tries = 0; tries < 3; tries++) {
      const listing = await this.listings.read(target);
      if (!listing?.usable && listing?.failure)
        throw new GangwayError(listing.failure.code, listing.failure.message);
      if (!listing?.usable) break;
      const toolSet = await this.toolSets.of(project.orgId, connector, listing);
      if (toolSet) return toolSet;
    }
    const message = `The tools of ${connector.spec.displayName} are still being listed. Try again shortly.`;
    throw new GangwayError('unavailable', message, { retryAfterSeconds: 1 });
  }

  /** A listing is found by its account's id, so that must be the viewer's own. */
  private async targetOf(
    project: ProjectState,
    connector: StoredConnector,
    { user, userId }: Viewer,
    accountId?: string,
  ): Promise<ListingTarget> {
    if (!isConnectable(connector.spec) || accountId === userId)
      return listingTarget(project, connector, user);
    const own = await this.grants.accountsAt({ project, connector }, userId);
    const account = accountId ? own.named(accountId) : own.default;
    return listingTarget(project, connector, user, account?.id);
  }

  private async standings(
    project: ProjectState,
    viewer: Viewer,
    connectors: StoredConnector[],
  ): Promise<Standing[]> {
    const [shared, own, grants] = await Promise.all([
      this.listings.shared(project),
      connectors.some(({ spec }) => listsPerUser(spec))
        ? this.listings.ofUser(project.id, viewer.userId)
        : [],
      connectors.some(({ spec }) => isConnectable(spec))
        ? this.grants.ofUser(project.id, viewer.userId)
        : [],
    ]);
    const ownByKey = new Map(own.map((listing) => [targetKey(listing), listing]));
    return connectors.flatMap((connector) => {
      const { all, default: chosen } = new OwnAccounts(connector, grants);
      return (chosen ? all : [undefined]).map((account): Standing => {
        const target = listingTarget(project, connector, viewer.user, account?.id);
        return {
          connector,
          target,
          listing: target.user ? ownByKey.get(targetKey(target)) : shared.get(connector.id),
          accountId: accountFor(connector, viewer.userId, account?.id)?.accountId,
          name: account?.name,
          grant: account && summaryOf(account.grant),
          isDefault: account === chosen,
        };
      });
    });
  }
}
