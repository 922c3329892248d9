import { authModeNames, authModes } from '#contracts';
import type { ConnectorState, GrantState } from '../generated/operations.ts';
import type { States } from '../parts/display.tsx';

export const authLabels = Object.fromEntries(
  authModeNames.map((name) => [name, authModes[name].label]),
);

const serverStates: States<ConnectorState> = {
  connected: ['Connected', 'success'],
  listing: ['Listing tools', 'accent'],
  awaiting_user: ['Awaiting first sign-in', 'accent'],
  stale: ['Stale', 'warning'],
  unavailable: ['Unavailable', 'danger'],
  suspended: ['Suspended', 'danger'],
  disabled: ['Disabled', 'neutral'],
};

/** A REST API's tools are listed without a call to it. */
export function connectorStates({ openapi }: { openapi: string | null }): States<ConnectorState> {
  return openapi ? { ...serverStates, connected: ['Document read', 'success'] } : serverStates;
}

export const grantStates: States<GrantState> = {
  connected: ['Connected', 'success'],
  needs_reconnect: ['Needs reconnecting', 'warning'],
  provider_unavailable: ['Provider unavailable', 'danger'],
};
