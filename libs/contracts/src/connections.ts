import { GangwayError } from './errors.ts';
import type { Time } from './json.ts';

export type GrantState = 'connected' | 'needs_reconnect' | 'provider_unavailable';

/** A user's own grant for one connector. It never holds a token. */
export interface GrantSummary {
  state: GrantState;
  /** Which account is connected, where the provider reveals it. */
  account?: string;
  scopes: string[];
  /** Changes with each consent, and with nothing else. */
  connectedAt: Time;
  /** Set when there is no refresh token, so that the grant will end at this time. */
  lapsesAt?: Time;
}

/**
 * A connector as one user finds it. `listing` means that its first tool list is on the way;
 * `unavailable` that it has no tools to offer because the server or its settings are broken.
 */
export type ServerStatus =
  'connected' | 'not_connected' | 'needs_reconnect' | 'listing' | 'unavailable';

export const maxAccounts = 10;
export const maxAccountName = 80;

/** One of the accounts that a user has connected at one connector. */
export interface AccountSummary extends GrantSummary {
  id: string;
  /** What the user called it, or else what the provider does. No two at one connector are alike. */
  name: string;
  /** Whether a call that names no account acts as this one. */
  default: boolean;
}

/** `PATCH /v1/connections/{slug}/accounts/{account}` */
export interface AccountChange {
  name?: string;
  default?: true;
}

/** Finds an account by its id, or by its name in any case. */
export function accountNamed<Account extends { id: string; name: string }>(
  accounts: readonly Account[],
  named: string,
): Account | undefined {
  const folded = (name: string): string => name.trim().normalize().toLowerCase();
  return (
    accounts.find(({ id }) => id === named) ??
    accounts.find(({ name }) => folded(name) === folded(named))
  );
}

export function noSuchAccount(
  server: string,
  accounts: readonly { name: string }[],
  named: string,
): GangwayError {
  const names = accounts.map(({ name }) => JSON.stringify(name)).join(', ');
  return new GangwayError(
    'invalid_request',
    `You have no account ${JSON.stringify(named.slice(0, 100))} at ${server}. ` +
      (names ? `Name one of these: ${names}.` : 'You have connected none there.'),
  );
}

/** `POST /v1/connections/{slug}`. The ticket reaches the popup by `postMessage`, never in a URL. */
export interface ConsentTicket {
  ticket: string;
  /** Names this attempt in `GET /v1/connections/{slug}?consent=`. It is no secret. */
  consentId: string;
  popupUrl: string;
  expiresAt: Time;
}

/** How an attempt to connect stands. The chat learns it from the server, not from the popup. */
export interface ConsentStatus {
  state: 'pending' | 'connected' | 'failed' | 'expired';
  message?: string;
  /** Once connected: the id of the account. */
  accountId?: string;
}

/** `DELETE /v1/connections/{slug}`. The grant is gone here whatever the provider said. */
export interface Disconnection {
  revocation: 'revoked' | 'failed' | 'unsupported' | 'no_grant';
}

/** The popup's page on the control plane. Its URL holds no secret. */
export const consentPath = '/connectors/oauth/consent';

/**
 * The popup says `ready` to its opener, which answers with the ticket. Gangway's own `/embed`
 * frame adds `hostOrigin`, the origin that gave it its token, for the popup to verify.
 */
export type ConsentMessage =
  | { type: 'gangway:consent-ready' }
  | { type: 'gangway:consent-ticket'; ticket: string; hostOrigin?: string };
