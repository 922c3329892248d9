import type { StoredConnector } from '../../projects/resources/project-state.ts';

/** SQL for the table `c` of connectors' settings. `connectorsParameter` gives its values. */
export const connectorsTable =
  'json_to_recordset(:connectors) AS c(id uuid, exposes boolean, reviews boolean)';

export function connectorsParameter(connectors: Iterable<StoredConnector>): { connectors: string } {
  return { connectors: JSON.stringify([...new Set(connectors)].map(settingsOf)) };
}

export function settingsOf({ id, spec }: StoredConnector): {
  id: string;
  exposes: boolean;
  reviews: boolean;
} {
  return { id, exposes: spec.exposed === 'allow', reviews: spec.reviewChanges };
}
