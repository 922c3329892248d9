import { Injectable, type OnModuleInit } from '@nestjs/common';
import { addressOf, connectorPath, GangwayError, listsPerUser } from '#contracts';
import { Lifecycle } from '#server';
import { Database } from '../../platform/database/database.ts';
import { Events } from '../../platform/events/events.ts';
import { type ProjectEdit, projectEdited } from '../../projects/edits/resource-writer.ts';
import { destinationOf } from '../../projects/resources/project-state.ts';
import { accountConnected } from '../grants/grants.ts';
import type { Account } from '../targets/account.ts';
import { refuseIfListed } from '../tools/path-references.ts';
import { Discovery } from './discovery.ts';
import { wiringOf } from './listing-target.ts';
import { type ConnectorEdit, ListingStore } from './listing.store.ts';
import { Relisting } from './relisting.ts';

/** Makes listings due when their connector is saved or connected. */
@Injectable()
export class ConnectorEdits implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly listings: ListingStore,
    private readonly events: Events,
    private readonly discovery: Discovery,
    private readonly relisting: Relisting,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.events.on(projectEdited, (edit) => this.edited(edit));
    this.events.on(accountConnected, ({ account, sameAccount }) =>
      this.connected(account, sameAccount),
    );
  }

  private async edited({ before, after }: ProjectEdit): Promise<void> {
    for (const [slug, connector] of before.connectors) {
      if (after.connectors.has(slug)) continue;
      const goes = (path: string): boolean => path.startsWith(connectorPath(addressOf(connector)));
      refuseIfListed(after, goes, `The connector ${slug} cannot be deleted`);
    }
    const edits: ConnectorEdit[] = [];
    for (const connector of after.connectors.values()) {
      const earlier = before.connectors.get(connector.name);
      if (earlier && earlier.spec.driver !== connector.spec.driver) {
        const message = `The driver of ${connector.name} is part of its tools' paths, so it cannot change. Add another connector.`;
        throw new GangwayError('conflict', message);
      }
      const rewired = !earlier || wiringOf(before, earlier) !== wiringOf(after, connector);
      if (!rewired && earlier.version === connector.version) continue;
      const moved =
        !earlier || destinationOf(earlier, before.env) !== destinationOf(connector, after.env);
      const { enabled, liveUpdates } = connector.spec;
      const perUser = listsPerUser(connector.spec);
      const listens = !perUser && enabled && liveUpdates;
      edits.push({ id: connector.id, shared: !perUser, rewired, moved, listens });
      if (earlier && listsPerUser(earlier.spec) !== perUser) {
        await this.listings.deleteAll(connector.id);
      }
      if (perUser && earlier && !earlier.spec.enabled && after.isLive(connector)) {
        this.database.afterCommit(() =>
          this.lifecycle.spawn('list on enabling', () =>
            this.relisting.start({ project: after, connector }),
          ),
        );
      }
    }
    if (edits.length === 0) return;
    await this.listings.markEdited(after, edits);
    this.listAfterCommit();
  }

  /** A user's listings are made when their runtime asks for their access, which it does at once. */
  private async connected(account: Account, sameAccount: boolean): Promise<void> {
    await this.listings.markConnected(account, sameAccount);
    if (!account.userId) this.listAfterCommit();
  }

  private listAfterCommit(): void {
    this.database.afterCommit(() =>
      this.lifecycle.spawn('list on save', () => this.discovery.startDue()),
    );
  }
}
