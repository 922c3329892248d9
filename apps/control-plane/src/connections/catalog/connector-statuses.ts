import { Injectable } from '@nestjs/common';
import { listsPerUser } from '#contracts';
import { ListingStore, type StatusRow } from '../listings/listing.store.ts';
import type { Target } from '../targets/target.ts';
import type { ConnectorStatusType } from './catalog.types.ts';

function stateOf({ project, connector }: Target, row?: StatusRow): ConnectorStatusType['state'] {
  if (!connector.spec.enabled) return 'disabled';
  if (!project.isLive(connector)) return 'suspended';
  if (row?.usable) return row.failure ? 'stale' : 'connected';
  if (row?.failure) return 'unavailable';
  return listsPerUser(connector.spec) ? 'awaiting_user' : 'listing';
}

function whyNoListener({ connector }: Target, row?: StatusRow): string | undefined {
  if (listsPerUser(connector.spec)) {
    return "live_updates has no effect on a connector whose credentials differ by user. Each user's listing is refreshed as it is used.";
  }
  const silent = row?.facts?.announcesChanges === false;
  const reason = silent ? 'The server does not announce changes of its tools.' : row?.declined;
  return reason
    ? `live_updates has no effect. ${reason} Tools are refreshed on the interval.`
    : undefined;
}

function statusOf(target: Target, found?: StatusRow): ConnectorStatusType {
  const { project, connector } = target;
  const { liveUpdates } = connector.spec;
  const row =
    found && listsPerUser(connector.spec) && found.failure?.code === 'auth_expired'
      ? { ...found, failure: null }
      : found;
  const warning = liveUpdates ? whyNoListener(target, row) : undefined;
  let listener: ConnectorStatusType['listener'] = row?.listening ? 'listening' : 'starting';
  if (warning) listener = 'unsupported';
  if (!liveUpdates || !project.isLive(connector)) listener = 'off';
  return {
    state: stateOf(target, row),
    diagnosis: row?.failure,
    listedAt: row?.listedAt,
    protocolVersion: row?.facts?.protocolVersion,
    server: row?.facts?.server,
    notes: row?.facts?.notes ?? [],
    listener,
    warnings: warning ? [warning] : [],
  };
}

@Injectable()
export class ConnectorStatuses {
  constructor(private readonly listings: ListingStore) {}

  async of(targets: readonly Target[]): Promise<ConnectorStatusType[]> {
    const ids = targets.map(({ connector }) => connector.id);
    const rows = await this.listings.newest(ids);
    const byId = new Map(rows.map((row) => [row.connectorId, row]));
    return targets.map((target) => statusOf(target, byId.get(target.connector.id)));
  }
}
