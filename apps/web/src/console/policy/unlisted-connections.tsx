import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Alert } from '../../ui/index.ts';
import { useRead } from '../api/graphql.ts';
import { type ConnectorState, ConnectorsDocument } from '../generated/operations.ts';
import { pageOfResource } from '../parts/resource-kinds.ts';

const causes: Partial<Record<ConnectorState, string>> = {
  awaiting_user: 'nobody has connected to it or used it yet',
  listing: 'they are still being listed',
  unavailable: 'its server could not be listed',
  disabled: 'it is disabled',
  suspended: 'it is suspended',
};

/** A connection whose tools are not known has no row in which to say why they are missing. */
export function UnlistedConnections(): ReactNode {
  const { data } = useRead(ConnectorsDocument, {}, { follow: true });
  return data?.connectors.nodes.map(({ slug, displayName, status, toolCounts }) => {
    const cause = toolCounts.active === 0 && causes[status.state];
    return (
      cause && (
        <Alert key={slug} tone="warning">
          The tools of <Link to={pageOfResource(`connector/${slug}`)}>{displayName}</Link> are not
          shown, as {cause}.
        </Alert>
      )
    );
  });
}
