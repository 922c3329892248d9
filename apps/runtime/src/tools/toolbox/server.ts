import type { ServerSummary } from '#contracts';
import type { ConnectorAccess, RuntimeConnector } from '#contracts/internal';

/** A connector as one user finds it. */
export interface Server extends ConnectorAccess {
  connector: RuntimeConnector;
  /** The server's own, and untrusted. Only an offer that holds one of its tools has them. */
  instructions?: string;
}

export function needsConnecting({ status }: Server): boolean {
  return status === 'not_connected' || status === 'needs_reconnect';
}

/** Consent may have been given, or a first listing have ended, before the feed has said so. */
export function isUnsettled(server: Server): boolean {
  return needsConnecting(server) || server.status === 'listing';
}

export function serverSummary({ slug, status, grant, connector }: Server): ServerSummary {
  const { displayName, connectable } = connector;
  return { slug, displayName, status, connectable, grant };
}
