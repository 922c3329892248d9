import { Injectable } from '@nestjs/common';
import { GangwayError, listsPerUser } from '#contracts';
import { Principals } from '../../projects/callers/principals.ts';
import { GrantStore } from '../grants/grant.store.ts';
import type { Target } from '../targets/target.ts';
import { catalogOf, CatalogStore } from '../tools/catalog.store.ts';
import { ToolRecords } from '../tools/tool-records.ts';
import { Discovery } from './discovery.ts';
import { listingTarget, type ListingTarget } from './listing-target.ts';
import { ListingStore } from './listing.store.ts';
import type { Visit } from './servers.ts';

/** Users' listings at one go. The next go takes up those that were left. */
const maxListings = 100;

/** Makes all of a connector's listings afresh, since a tool is missing only once none holds it. */
@Injectable()
export class Relisting {
  constructor(
    private readonly listings: ListingStore,
    private readonly catalogs: CatalogStore,
    private readonly records: ToolRecords,
    private readonly discovery: Discovery,
    private readonly grants: GrantStore,
    private readonly principals: Principals,
  ) {}

  /** For an admin, whose own listing is made too. Gives how many users' listings stay as they were. */
  async refresh(visit: Visit): Promise<number> {
    const { project, connector, user } = visit;
    if (project.isSuspended(connector)) {
      const message = `${connector.name} is suspended. Lift that before you refresh its tools.`;
      throw new GangwayError('conflict', message);
    }
    await this.listings.requestAll(connector.id);
    if (!listsPerUser(connector.spec)) {
      await this.list(visit, listingTarget(project, connector));
      return 0;
    }
    await this.listings.deleteLapsed(connector.id);
    const { targets, total } = await this.targetsOfUsers(visit);
    const account = user && (await this.grants.accountsAt(visit, user.id)).default;
    const own = user && listingTarget(project, connector, user, account?.id);
    const all = own && !targets.some(({ identity }) => identity === own.identity) ? [own] : [];
    const reached = await Promise.all([...targets, ...all].map((one) => this.list(visit, one)));
    await this.catalogs.locked(connector.id, () => this.records.dropUnused(catalogOf(visit)));
    if (!reached.includes(true)) {
      const message = `${connector.spec.displayName} lists its tools for each person, and there is nobody to ask it as. Connect your own account, or check the attributes that its headers read.`;
      throw new GangwayError('conflict', message);
    }
    return total - reached.slice(0, targets.length).filter(Boolean).length;
  }

  /** Lists for those who connected while the connector was disabled. */
  async start(target: Target): Promise<void> {
    for (const one of (await this.targetsOfUsers(target)).targets) this.discovery.ensure(one);
  }

  /** False if the user's account or attributes kept the server from being asked. */
  private async list({ connector }: Target, target: ListingTarget): Promise<boolean> {
    if (connector.spec.enabled) await this.discovery.refresh(target, 'now');
    else await this.discovery.settle({ ...target, whileDisabled: true });
    const failure = (await this.listings.read(target))?.failure;
    return !failure?.personal && failure?.code !== 'auth_expired';
  }

  /** A host's attributes are not stored, so a listing that depends on them cannot be made here. */
  private async targetsOfUsers({
    project,
    connector,
  }: Target): Promise<{ targets: ListingTarget[]; total: number }> {
    const rows = await this.listings.ofUsers(connector.id);
    const targets: ListingTarget[] = [];
    for (const { userId, accountId, identity } of rows) {
      if (targets.length === maxListings) break;
      const principal = await this.principals
        .of({ sub: userId, org: project.orgId, project: project.id, scopes: [] })
        .catch((error: unknown) => {
          // The user has just been removed.
          if (!(error instanceof GangwayError) || error.code !== 'unauthenticated') throw error;
        });
      if (!principal || principal.barred) continue;
      const target = listingTarget(project, connector, principal.user, accountId);
      if (identity === null || identity === target.identity) targets.push(target);
    }
    return { targets, total: rows.length };
  }
}
