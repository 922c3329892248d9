import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import type { Target } from '../targets/target.ts';
import type { ConnectorStatusType } from './catalog.types.ts';
import { isListening } from '../listings/listeners.ts';
import type { ListingEntity, ListingFacts } from '../listings/listing.entity.ts';

type StatusRow = Pick<
  ListingEntity,
  'connectorId' | 'usable' | 'failure' | 'listedAt' | 'declined'
> & {
  facts: ListingFacts | null;
  listening: boolean;
};

/** One user's lapsed grant says nothing about the connector, so it does not count as the newest. */
const readNewest = `
  SELECT l.connector_id, l.usable, l.failure, l.listed_at, l.declined, c.facts, ${isListening} AS listening
  FROM unnest($1::uuid[]) AS wanted(id), LATERAL (
    SELECT * FROM listings WHERE connector_id = wanted.id AND (user_id IS NULL OR
      CASE WHEN failure IS NULL THEN usable ELSE usable OR failure->>'code' <> 'auth_expired' END)
    ORDER BY attempted_at DESC LIMIT 1) l
  LEFT JOIN listing_contents c ON c.connector_id = l.connector_id AND c.hash = l.content_hash AND l.usable`;

function stateOf({ project, connector }: Target, row?: StatusRow): ConnectorStatusType['state'] {
  if (!connector.spec.enabled) return 'disabled';
  if (!project.isLive(connector)) return 'suspended';
  if (row?.usable) return row.failure ? 'stale' : 'connected';
  if (row?.failure) return 'unavailable';
  return connector.spec.perUser ? 'awaiting_user' : 'listing';
}

function whyNoListener({ connector }: Target, row?: StatusRow): string | undefined {
  if (connector.spec.perUser) {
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
  const { liveUpdates, perUser } = connector.spec;
  const row =
    found && perUser && found.failure?.code === 'auth_expired'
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
  constructor(private readonly database: Database) {}

  async of(targets: readonly Target[]): Promise<ConnectorStatusType[]> {
    const ids = targets.map(({ connector }) => connector.id);
    const rows = await this.database.query<StatusRow>(readNewest, [ids]);
    const byId = new Map(rows.map((row) => [row.connectorId, row]));
    return targets.map((target) => statusOf(target, byId.get(target.connector.id)));
  }
}
