import { authOf } from '#contracts';
import type { StoredConnector } from '../../projects/resources/project-state.ts';

/**
 * Whom calls act as at a connector's server. Its id outlives each grant, and is known before the
 * first, so that a Connect card or a consent can name it.
 */
export interface Account {
  connectorId: string;
  accountId: string;
  /** Its owner. Null for an account that everyone shares. */
  userId: string | null;
}

/** A user's first account has the user's id, and a shared one the connector's. */
export function firstAccount(connectorId: string, userId: string | null): Account {
  return { connectorId, accountId: userId ?? connectorId, userId };
}

/**
 * The account for a user's calls: the one with this id if they connect their own, and else the
 * shared one. There is none if the auth mode keeps no grants.
 */
export function accountFor(
  { id, spec }: StoredConnector,
  userId?: string,
  accountId = userId,
): Account | undefined {
  const { usesOAuth, perUser } = authOf(spec);
  if (!usesOAuth) return undefined;
  if (!perUser) return firstAccount(id, null);
  return userId && accountId ? { connectorId: id, accountId, userId } : undefined;
}
