import type { ConnectorState, GrantState } from '../generated/operations.ts';
import type { States } from '../parts/display.tsx';

export const authModes: Record<string, string> = {
  none: 'No authentication',
  token: 'Token or API key',
  oauth: 'OAuth, each person’s own account',
  oauth_shared: 'OAuth, one shared account',
  client_credentials: 'OAuth client credentials',
};

export const connectorStates: States<ConnectorState> = {
  connected: ['Connected', 'success'],
  listing: ['Listing tools', 'accent'],
  awaiting_user: ['Awaiting first sign-in', 'accent'],
  stale: ['Stale', 'warning'],
  unavailable: ['Unavailable', 'danger'],
  suspended: ['Suspended', 'danger'],
  disabled: ['Disabled', 'neutral'],
};

export const grantStates: States<GrantState> = {
  connected: ['Connected', 'success'],
  needs_reconnect: ['Needs reconnecting', 'warning'],
  provider_unavailable: ['Provider unavailable', 'danger'],
};
