import type { AuthModeTraits } from './auth-mode.ts';

/** The authorization code grant, given once by an admin for everyone. */
export const oauthShared: AuthModeTraits = {
  label: 'OAuth, one shared account',
  usesOAuth: true,
  perUser: false,
  needsConsent: true,
  remedy: 'connect it in the console',
};
