import type { AuthModeTraits } from './auth-mode.ts';
import { clientCredentials } from './client-credentials.ts';
import { none } from './none.ts';
import { oauthShared } from './oauth-shared.ts';
import { oauth } from './oauth.ts';
import { token } from './token.ts';

const modes = {
  none,
  token,
  oauth,
  oauth_shared: oauthShared,
  client_credentials: clientCredentials,
};

export type AuthMode = keyof typeof modes;
export const authModes: Record<AuthMode, AuthModeTraits> = modes;
export const authModeNames = Object.keys(modes) as AuthMode[];

export type { AuthModeTraits } from './auth-mode.ts';

/** The traits of a connector's mode. A name that is no mode's has those of `none`. */
export function authOf({ auth }: { auth?: unknown }): AuthModeTraits {
  return Object.hasOwn(modes, auth as string) ? modes[auth as AuthMode] : none;
}

/** Whether each user connects their own account, by way of a Connect card. */
export function isConnectable(connector: { auth?: unknown }): boolean {
  const { perUser, needsConsent } = authOf(connector);
  return perUser && needsConsent;
}

export function hasCredential(connector: { auth?: unknown }): boolean {
  const { presentToken, usesOAuth } = authOf(connector);
  return presentToken !== undefined || usesOAuth;
}
