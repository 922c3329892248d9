import type { ServerSummary } from '#contracts';
import type { AccountAccess, ConnectorAccess, RuntimeConnector } from '#contracts/internal';

/** A connector as one user finds it. */
export interface Server extends ConnectorAccess {
  connector: RuntimeConnector;
  /** The server's own, and untrusted. Only an offer that holds one of its tools has them. */
  instructions?: string;
}

export function needsConnecting({ status }: AccountAccess): boolean {
  return status === 'not_connected' || status === 'needs_reconnect';
}

/** Consent may have been given, or a first listing have ended, before the feed has said so. */
export function isUnsettled(server: Server): boolean {
  return accountsOf(server).some((one) => needsConnecting(one) || one.status === 'listing');
}

/** Never empty: a user who has connected nothing still stands with the server in one way. */
export function accountsOf(server: ConnectorAccess): AccountAccess[] {
  return server.accounts ?? [server];
}

export function hasSeveralAccounts({ accounts }: Server): boolean {
  return accounts !== undefined && accounts.length > 1;
}

/** The name of an account, if the user has others there to tell it from. */
export function accountName(server: Server | undefined, accountId?: string): string | undefined {
  if (!server || !hasSeveralAccounts(server)) return undefined;
  return server.accounts!.find(({ id }) => id === accountId)?.name;
}

export function accountInWords(name?: string, signedInAs?: string): string | undefined {
  return name && signedInAs && name !== signedInAs
    ? `${name} (${signedInAs})`
    : (name ?? signedInAs);
}

/** The server as one account finds it. Nothing if the user no longer has that account. */
export function asAccount(server: Server | undefined, accountId?: string): Server | undefined {
  if (!server || !accountId || accountId === server.accountId) return server;
  const account = server.accounts?.find(({ id }) => id === accountId);
  if (!account) return undefined;
  const { status, grant, toolSet } = account;
  return { ...server, accountId, status, grant, toolSet };
}

export function serverSummary(server: Server): ServerSummary {
  const { slug, status, grant, connector } = server;
  const { displayName, connectable } = connector;
  const accounts = server.accounts?.map((account) => ({
    id: account.id,
    name: account.name,
    default: account.id === server.accountId,
    ...account.grant,
    // The server may refuse a grant that its provider still honours.
    state: account.status === 'needs_reconnect' ? account.status : account.grant.state,
  }));
  return { slug, displayName, status, connectable, grant, accounts };
}
