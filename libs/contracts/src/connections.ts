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
