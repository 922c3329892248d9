import { Injectable } from '@nestjs/common';
import { decodeJwt } from 'jose';
import type {
  Lease,
  LeaseAnswer,
  LeaseRefusal,
  ModelLease,
  RuntimeConnector,
} from '#contracts/internal';
import type { CallOwner } from '#drivers';
import { publicError } from '#server';
import type { Caller } from '../callers/caller.ts';
import { ControlPlane } from '../control-plane/control-plane.ts';
import { FeedCache } from '../control-plane/feed-cache.ts';
import { Feed } from '../control-plane/feed.ts';

const maxLeases = 50_000;
const maxLeaseMs = 5 * 60_000;
const passing = ['unavailable', 'rate_limited'];

function lifeMs(lease: { expiresInMs: number }): number {
  return Math.min(lease.expiresInMs, maxLeaseMs);
}

/** A run's token ends before the caller's own, whose time `expiresAt` gives. */
function hasExpired(token: string): boolean {
  return decodeJwt(token).exp! * 1000 <= Date.now();
}

/** Ready credentials for one user. "Not connected" is never kept: consent may come at any moment. */
@Injectable()
export class Leases {
  private readonly connectors: FeedCache<LeaseAnswer>;
  private readonly models: FeedCache<ModelLease>;

  constructor(
    private readonly controlPlane: ControlPlane,
    feed: Feed,
  ) {
    this.connectors = new FeedCache(feed, {
      max: maxLeases,
      ttlMs: (answer) => ('lease' in answer ? lifeMs(answer.lease) : 0),
    });
    this.models = new FeedCache<ModelLease>(feed, { max: maxLeases, ttlMs: lifeMs });
  }

  connector(
    caller: Caller,
    connector: string,
    accountId: string | undefined,
  ): Promise<LeaseAnswer> {
    return this.connectors.get(`${caller.key}:${connector}:${accountId}`, caller.tags, () =>
      this.controlPlane.call('leases.connector', { connector, accountId }, caller),
    );
  }

  /** Says which credential a server refused, and gives the one to try instead. */
  async report(
    caller: Caller,
    connector: string,
    accountId: string | undefined,
    refused: LeaseRefusal,
  ): Promise<LeaseAnswer> {
    try {
      return await this.controlPlane.call(
        'leases.connector',
        { connector, accountId, refused },
        caller,
      );
    } finally {
      this.dropConnector(caller, connector, accountId);
    }
  }

  callOwner(
    caller: Caller,
    { id, slug }: RuntimeConnector,
    { identity, accountId }: Lease,
  ): CallOwner {
    const { orgId, projectId, userId } = caller;
    const isWithdrawn = (): Promise<boolean> =>
      this.connector(caller, slug, accountId).then(
        (answer) => !('lease' in answer) || answer.lease.identity !== identity,
        // An outage, or a token that has merely expired, says nothing of the user's access.
        (error) => !hasExpired(caller.token) && !passing.includes(publicError(error).code),
      );
    return { orgId, projectId, userId, connectorId: id, accountId, identity, isWithdrawn };
  }

  dropConnector(caller: Caller, connector: string, accountId: string | undefined): void {
    this.connectors.delete(`${caller.key}:${connector}:${accountId}`);
  }

  model(caller: Caller, model: string): Promise<ModelLease> {
    return this.models.get(`${caller.key}:${model}`, caller.tags, () =>
      this.controlPlane.call('leases.model', { model }, caller),
    );
  }
}
